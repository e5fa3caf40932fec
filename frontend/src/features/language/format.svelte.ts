import { getIndentUnit, indentUnit } from '@codemirror/language';
import { untrack } from 'svelte';
import type { OpenFile } from '$features/editor/file.svelte';
import { tabs } from '$features/editor/tabs.svelte';
import { settings } from '$features/settings/settings.svelte';
import { backend, type CodeRewrite, type Document } from '$lib/backend';
import { servers } from './servers.svelte';
import { sendTexts } from './sync.svelte';

/** Reports whether the file still had the text that the rewrite was made for. */
export function rewrite(file: OpenFile, { before, after }: CodeRewrite): boolean {
  if (file.buffer?.text.toString() !== before) return false;
  if (after !== before) file.buffer.replace(after);
  return true;
}

/** Resolves with false if the text changed meanwhile. */
export async function format(file: OpenFile): Promise<boolean> {
  if (!file.buffer) return false;
  const { state } = file.buffer;
  await sendTexts();
  const spaces = state.facet(indentUnit) !== '\t';
  const formatted = await backend.language.Format(file.realPath, getIndentUnit(state), spaces);
  return formatted.before === state.doc.toString() && rewrite(file, formatted);
}

/** Formats a file after its save and saves it again, so that no server can hold up a save. Call it from a component. */
export function formatSavedFiles(): void {
  /** The base of each file with unsaved edits. A new base and no edits means that they were saved. */
  const edited = new WeakMap<OpenFile, Document | undefined>();
  const busy = new WeakSet<OpenFile>();

  async function formatAndSave(file: OpenFile): Promise<void> {
    if (settings.value('language.formatOnSave') !== 'true' || !servers.runsFor(file.realPath)) return;
    busy.add(file);
    // Code that does not parse can't be formatted, and its problems say so.
    const formatted = await format(file).catch(() => false);
    if (formatted && file.unsaved) await file.save();
    edited.delete(file);
    if (file.unsaved) edited.set(file, file.base);
    busy.delete(file);
  }

  $effect(() => {
    for (const file of tabs.files) {
      const { unsaved, base, conflict } = file;
      const saved = !unsaved && edited.has(file) && edited.get(file) !== base;
      if (unsaved && !conflict) edited.set(file, base);
      else edited.delete(file);
      if (saved && !busy.has(file)) void untrack(() => formatAndSave(file));
    }
  });
}
