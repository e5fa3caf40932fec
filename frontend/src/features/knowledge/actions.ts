import { tabs } from '$features/editor/tabs.svelte';
import { shown as side } from '$features/explorer/explorer.svelte';
import { session } from '$features/session/session.svelte';
import { showRun } from '$features/tasks/actions';
import { showSideView } from '$features/workbench/sideViews';
import { backend } from '$lib/backend';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import { parentOf, root } from '$lib/paths';

export function openStored(file: string): Promise<void> {
  return tabs.openFile(`.transom/knowledge/${file}`);
}

/** A file opens in the editor. A folder, or the one in which a glob begins, is shown in the explorer. */
export async function openPath(pattern: string): Promise<void> {
  const find = async (path: string) =>
    (await backend.project.List(parentOf(path)).catch(() => [])).find((entry) => entry.path === path);
  const whole = pattern.replace(/\/$/, '');
  const fixed = whole.replace(/(^|\/)[^/]*[*?[{].*/, '') || root;
  // Brackets may be part of a real name.
  const entry = (await find(whole)) ?? (await find(fixed));
  if (entry && !entry.isDir) return tabs.openFile(entry.path);
  if (!entry && fixed !== root) return notices.report(t('The project has no {path}.', { path: fixed }));
  await showSideView('explorer');
  await side.explorer?.show([entry?.path ?? root]);
}

export async function survey(): Promise<void> {
  await backend.agent.Send(session.id, '/init --survey', 'steer');
  await showRun();
}

export async function mayDelete(name: string): Promise<boolean> {
  const choice = await confirmation.ask({
    title: t('Delete it for good?'),
    detail: t('Its file is removed from the project.'),
    items: [name],
    choices: [t('Delete')],
  });
  return choice !== undefined;
}
