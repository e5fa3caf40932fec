import FileDiff from '@lucide/svelte/icons/file-diff';
import { tabs } from '$features/editor/tabs.svelte';
import { backend, type GitChange } from '$lib/backend';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { messageOf } from '$lib/notices.svelte';
import { baseName } from '$lib/paths';
import { commitForm } from './commit.svelte';
import DiffTab from './DiffTab.svelte';
import { repository } from './repository.svelte';
import type { Group } from './rows';

export function openDiff(group: Group, { path, from = '' }: GitChange): void {
  const staged = group === 'staged';
  const name = baseName(path.replace(/\/$/, ''));
  tabs.openView({
    id: `git:${staged}:${path}`,
    title: staged ? t('{name} (staged)', { name }) : t('{name} (not staged)', { name }),
    icon: FileDiff,
    component: DiffTab,
    props: {
      path,
      from,
      staged,
      onmoved: (change: GitChange) => openDiff(staged ? 'unstaged' : 'staged', change),
    },
  });
}

async function mayResolve(path: string): Promise<boolean> {
  const { after } = await backend.git.Compare(path, '', false);
  if (!/^<{7} /m.test(after)) return true;
  const choice = await confirmation.ask({
    title: t('{name} still has conflict markers', { name: baseName(path) }),
    detail: t('If you mark it as resolved, they are committed with it.'),
    choices: [t('Mark as resolved')],
  });
  return choice !== undefined;
}

/** Moves a file, or with no path a whole group, into the next commit or out of it. */
export async function move(group: Group, path?: string): Promise<void> {
  commitForm.clearOutcome();
  try {
    if (group === 'staged') await (path ? backend.git.Unstage([path]) : backend.git.UnstageAll());
    else if (group === 'unstaged') await (path ? backend.git.Stage([path]) : backend.git.StageAll());
    else if (path && (await mayResolve(path))) await backend.git.Stage([path]);
  } catch (reason) {
    commitForm.problem = messageOf(reason);
  }
  await repository.refresh();
}
