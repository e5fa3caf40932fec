import { tabs } from '$features/editor/tabs.svelte';
import type { Feed } from '$features/session/feed.svelte';
import { eventsOf } from '$features/session/transcript';
import { backend } from '$lib/backend';

const isAbsolute = (path: string): boolean => /^([/\\]|[a-z]:[/\\])/i.test(path);

/** Whether a session's paths are a worktree's, and so name no file of the project. */
export const worksApart = (feed: Feed | undefined): boolean =>
  Boolean(feed && eventsOf(feed.transcript, 'session_started').at(-1)?.data.project);

/** The name under which the editor opens a session's file. Once a worktree is removed, the project's file stands in. */
export async function pathIn(feed: Feed | undefined, path: string): Promise<string> {
  if (!feed || !worksApart(feed) || isAbsolute(path)) return path;
  const { folder, gone } = await backend.worktrees.Place(feed.id);
  return gone ? path : `${folder.replaceAll('\\', '/')}/${path}`;
}

export async function openFileOf(
  feed: Feed | undefined,
  ...[path, ...rest]: Parameters<typeof tabs.openFile>
): Promise<void> {
  await tabs.openFile(await pathIn(feed, path), ...rest);
}
