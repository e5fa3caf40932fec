import { changes } from '$features/changes/changes.svelte';
import { type Tab, tabs } from '$features/editor/tabs.svelte';
import { session } from '$features/session/session.svelte';
import { open } from '$features/sessions/actions';
import { backend, type ConflictChoice } from '$lib/backend';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import { moveTo, workplace } from './workplace.svelte';

const tabsIn = (name: string): Tab[] =>
  tabs.all.filter(({ file }) => file?.path.includes('/worktrees/') && file.path.includes(`/${name}/`));

/** Afterwards the worktree may be gone, and its tabs go with it unless they hold unsaved text. */
async function changing<Result>(name: string, change: Promise<Result>): Promise<Result> {
  const result = await change.finally(() => workplace.edition++);
  if (tabsIn(name).length > 0 && (await backend.worktrees.Unmerged(name)).length === 0)
    for (const tab of tabsIn(name)) if (!tab.file?.unsaved) await tabs.close(tab);
  return result;
}

export async function merge(name: string): Promise<void> {
  if (tabsIn(name).some(({ file }) => file?.unsaved))
    throw new Error(t('A file of this worktree has unsaved changes. Save or close it first.'));
  const owner = workplace.worktree === name ? session.id : undefined;
  const { session: into, merged } = await changing(name, backend.worktrees.Merge(name));
  // A merge takes time, and one who has gone to another session meanwhile stays there.
  if (owner === session.id) return moveTo(into);
  if (into !== session.id)
    notices.offer(t('Merged {n, plural, one {# file} other {# files}}.', { n: merged.length }), {
      label: t('Show'),
      run: () => open(into),
    });
}

export async function settle(name: string, path: string, choice: ConflictChoice): Promise<void> {
  await changing(name, backend.worktrees.Settle(name, path, choice));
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
  if (!sure) return;
  await changing(name, backend.worktrees.Discard(name));
  await changes.refresh();
}

/** For a session whose worktree is gone. */
export async function goOnInProject(): Promise<void> {
  await moveTo(await backend.sessions.Fork(session.id, 0));
}
