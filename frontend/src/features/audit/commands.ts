import ScrollText from '@lucide/svelte/icons/scroll-text';
import { tabs } from '$features/editor/tabs.svelte';
import { session } from '$features/session/session.svelte';
import type { Command } from '$lib/commands.svelte';
import AuditTab from './AuditTab.svelte';

export const openAudit: Command = {
  id: 'audit.open',
  title: 'Audit the Session',
  menu: 'Review',
  group: 'safety',
  enabled: () => session.id !== '',
  run: () => tabs.openView({ id: 'audit', title: 'Audit', icon: ScrollText, component: AuditTab, props: {} }),
};
