import ScrollText from '@lucide/svelte/icons/scroll-text';
import { tabs } from '$features/editor/tabs.svelte';
import { session } from '$features/session/session.svelte';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';

export const openAudit: Command = {
  id: 'audit.open',
  title: t('Audit the Session'),
  menu: 'Review',
  group: 'safety',
  enabled: () => session.id !== '',
  run: async () => {
    const { default: component } = await import('./AuditTab.svelte');
    tabs.openView({ id: 'audit', title: t('Audit'), icon: ScrollText, component, props: {} });
  },
};
