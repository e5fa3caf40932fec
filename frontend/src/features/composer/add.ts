import { draft } from '$features/session/draft.svelte';
import { session } from '$features/session/session.svelte';
import { backend, type Excerpt } from '$lib/backend';
import { commands } from '$lib/commands.svelte';
import { notices } from '$lib/notices.svelte';
import { pieceFor } from './pieces';

/** Mentions files or folders in the message that is being written, and brings up the composer. */
export async function addPaths(paths: { path: string; folder: boolean }[]): Promise<void> {
  await commands.run('view.agent');
  for (const { path, folder } of paths) draft.append(pieceFor(path, folder));
}

/** Puts text, such as a terminal's output, in the message that is being written, and brings up the composer. */
export function addText(label: string, text: string): Promise<void> {
  return addExcerpt({ label, text, path: '', line: 0 });
}

export async function addExcerpt(excerpt: Excerpt): Promise<void> {
  try {
    const piece = await backend.composer.Keep(session.id, excerpt);
    await commands.run('view.agent');
    draft.append(piece);
  } catch (reason) {
    notices.report(reason);
  }
}
