import { draft } from '$features/session/draft.svelte';
import { session } from '$features/session/session.svelte';
import { view } from '$features/timeline/view.svelte';
import { exportSession } from '$features/transfer/commands';
import { backend, type SessionInfo } from '$lib/backend';
import { commands } from '$lib/commands.svelte';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import type { MenuItem } from '$lib/ui/Menu.svelte';
import { picker } from './picker.svelte';
import { titleOf } from './rows';

export async function open(id: string, eventId = 0): Promise<void> {
  await commands.run('view.agent');
  await session.show(id);
  if (eventId > 0) view.reveal(eventId, session.viewed);
  else draft.wantsFocus = true;
}

/** A fork looks just like its origin, so the move has to be told. */
export function offerOrigin(id: string): void {
  notices.offer(t('You are in the fork. The files are unchanged.'), {
    label: t('Go back'),
    run: () => open(id),
  });
}

/** Step 0 takes the whole session. */
export async function fork(id: string, step = 0): Promise<void> {
  await open(await backend.sessions.Fork(id, step));
  offerOrigin(id);
}

export async function restore({ id }: SessionInfo): Promise<void> {
  await backend.sessions.Restore(id).catch(notices.report);
}

async function moveToTrash(info: SessionInfo): Promise<void> {
  await backend.sessions.Delete(info.id);
  if (info.id === session.id) await session.show(await backend.agent.NewSession());
  notices.offer(t('“{title}” is in the trash.', { title: titleOf(info) }), {
    label: t('Undo'),
    run: () => restore(info),
  });
}

export async function purge(doomed: SessionInfo[]): Promise<void> {
  const sure = await confirmation.ask({
    title: t('Delete {n, plural, one {# session} other {# sessions}} for good?', { n: doomed.length }),
    detail: t(
      'The conversation and its checkpoints go, and can’t be brought back. Your files stay as they are.',
    ),
    items: doomed.slice(0, 8).map(titleOf),
    choices: [t('Delete for good')],
  });
  if (sure) await backend.sessions.Purge(doomed.map(({ id }) => id)).catch(notices.report);
}

export function showTrash(): Promise<void> {
  picker.inTrash = true;
  return commands.run('view.sessions');
}

export function actionsFor(info: SessionInfo): MenuItem[] {
  return [
    { label: t('Rename…'), run: () => (picker.renaming = info) },
    { label: info.pinned ? t('Unpin') : t('Pin'), run: () => backend.sessions.Pin(info.id, !info.pinned) },
    { label: t('verb|Fork'), run: () => fork(info.id) },
    { label: t('Export…'), run: () => exportSession(info.id) },
    { label: t('Delete'), run: () => moveToTrash(info) },
  ];
}
