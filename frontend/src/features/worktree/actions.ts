import { session } from '$features/session/session.svelte';
import { open } from '$features/sessions/actions';
import { backend, type ConflictChoice } from '$lib/backend';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import { moveTo, workplace } from './workplace.svelte';

async function changing<Result>(change: Promise<Result>): Promise<Result> {
  try {
    return await change;
  } finally {
    workplace.edition++;
  }
}

export async function merge(name: string): Promise<void> {
  const own = workplace.worktree === name;
  const { session: into, merged } = await changing(backend.worktrees.Merge(name));
  if (own) return moveTo(into);
  if (into !== session.id)
    notices.offer(t('Merged {n, plural, one {# file} other {# files}}.', { n: merged.length }), {
      label: t('Show'),
      run: () => open(into),
    });
}

export async function settle(name: string, path: string, choice: ConflictChoice): Promise<void> {
  await changing(backend.worktrees.Settle(name, path, choice));
}

export async function discard(name: string): Promise<void> {
  // One that can't be read may hold anything.
  const files = await backend.worktrees.Unmerged(name).catch(() => undefined);
  const sure =
    files?.length === 0 ||
    (await confirmation.ask({
      title: t('Discard this worktree?'),
      detail: t('The changes that are only in it will be lost. This can’t be undone.'),
      items: files?.map(({ path }) => path),
      choices: [t('Discard')],
    }));
  if (sure) await changing(backend.worktrees.Discard(name));
}

/** For a session whose worktree is gone. */
export async function goOnInProject(): Promise<void> {
  await moveTo(await backend.sessions.Fork(session.id, 0));
}
