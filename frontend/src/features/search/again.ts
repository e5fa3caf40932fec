import type { OpenFile } from '$features/editor/file.svelte';
import { tabs } from '$features/editor/tabs.svelte';
import { backend, type FileHits, type TextQuery } from '$lib/backend';
import { queue } from '$lib/turns';
import { afterEditing } from './results';
import { search } from './search.svelte';

/** Replacing and searching a file again take turns, so that neither sees the other half done. */
export const inTurn = queue();

export function openFileAt(path: string): OpenFile | undefined {
  return tabs.files.find((file) => file.buffer && file.realPath === path);
}

/** Searches one file, as it is on screen if it has unsaved edits. */
export function searchFile(path: string, query: TextQuery): Promise<FileHits> {
  const file = openFileAt(path);
  const unsaved = file?.unsaved && file.buffer ? { [path]: file.buffer.text.toString() } : {};
  // A file that can no longer be read has no hits to show.
  return backend.find.SearchFile(path, query, unsaved).catch(() => ({ path, version: '', hits: [] }));
}

/** Brings a file's hits up to date, if it has any. */
export async function searchAgain(path: string): Promise<void> {
  const { answered } = search;
  if (!answered || !search.found.some((file) => file.path === path)) return;
  const fresh = await searchFile(path, answered);
  const old = search.files.find((file) => file.path === path);
  if (old && search.answered === answered && fresh.version !== old.version)
    search.update([afterEditing(old, fresh)]);
}
