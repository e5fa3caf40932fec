import Columns3 from '@lucide/svelte/icons/columns-3';
import { tabs } from '$features/editor/tabs.svelte';
import { session } from '$features/session/session.svelte';
import { settings } from '$features/settings/settings.svelte';
import { setup } from '$features/setup/setup.svelte';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { starting } from './starting.svelte';
import { latestContest } from './standing';

export async function openContest(sessionId: string, contest: string): Promise<void> {
  const { default: component } = await import('./ContestTab.svelte');
  const props = { sessionId, contest };
  const id = `contest:${sessionId}:${contest}`;
  tabs.openView({ id, title: t('Best of N'), icon: Columns3, component, props });
}

export const contestCommands: Command[] = [
  {
    id: 'contest.start',
    title: t('Best of N…'),
    menu: 'Agent',
    group: 'write',
    enabled: () => session.id !== '' && !session.feed?.active,
    run: () => (settings.modelReady ? (starting.open = true) : setup.open()),
  },
  {
    id: 'contest.compare',
    title: t('Compare the Latest Best of N'),
    enabled: () => latestContest(session.transcript) !== undefined,
    run: () => openContest(session.id, latestContest(session.transcript) ?? ''),
  },
];
