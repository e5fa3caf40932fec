import type { LucideIcon } from '@lucide/svelte';
import DraftingCompass from '@lucide/svelte/icons/drafting-compass';
import MessageSquare from '@lucide/svelte/icons/message-square';
import Workflow from '@lucide/svelte/icons/workflow';
import type { WorkMode } from '$lib/backend';
import { t } from '$lib/i18n';

export const modeLooks: Record<WorkMode, { icon: LucideIcon; name: string; about: string; entered: string }> =
  {
    work: {
      icon: MessageSquare,
      name: t('mode|Work'),
      about: t('The agent does what you ask'),
      entered: t('Work mode'),
    },
    plan: {
      icon: DraftingCompass,
      name: t('mode|Plan'),
      about: t('The agent writes a plan, and changes no code'),
      entered: t('Plan mode'),
    },
    execute: {
      icon: Workflow,
      name: t('mode|Execute'),
      about: t('An approved plan is carried out, reviewed and committed step by step'),
      entered: t('Execute mode'),
    },
  };
