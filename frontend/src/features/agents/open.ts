import type { Feed } from '$features/session/feed.svelte';
import { session } from '$features/session/session.svelte';
import { view } from '$features/timeline/view.svelte';
import { commands } from '$lib/commands.svelte';

/** Shows a sub-agent full-size, whichever session it belongs to. `root` is where to look first. */
export async function openChild(id: string, root?: string): Promise<void> {
  await commands.run('view.agent');
  if (root && root !== session.id) await session.show(root);
  await session.show(id);
}

export function inspectChild(feed: Feed): Promise<void> {
  session.inspect(feed);
  return commands.run('context.open');
}

/** Leaves a sub-agent for its parent: for what that is doing, or else for the row that the user came from. */
export function leaveChild({ parent, run }: Feed): void {
  if (run && !parent?.active) view.reveal(run.eventId, parent);
  else session.view(parent);
}
