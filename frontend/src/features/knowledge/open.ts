import BookOpen from '@lucide/svelte/icons/book-open';
import { viewTab, type ViewReviver } from '$features/editor/tab';
import { tabs } from '$features/editor/tabs.svelte';
import { t } from '$lib/i18n';
import Lazy from '$lib/ui/Lazy.svelte';
import { type KnowledgePart, shown } from './shown.svelte';

const view = {
  id: 'knowledge',
  title: t('Knowledge'),
  icon: BookOpen,
  component: Lazy<Record<string, never>>,
  props: { load: () => import('./KnowledgeTab.svelte'), given: {} },
  lasting: true,
};

export function openKnowledge(part?: KnowledgePart): void {
  if (part) shown.part = part;
  tabs.openView(view);
}

export const reviveKnowledge: ViewReviver = (id) => (id === view.id ? viewTab(view) : undefined);
