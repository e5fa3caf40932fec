// What the window can add to a message.
import { editableCode, editorAround } from '$features/editor/editable';
import { lastFocused } from '$features/editor/focus';
import type { Notebook } from '$features/editor/jupyter/notebook.svelte';
import { tabs } from '$features/editor/tabs.svelte';
import { problems } from '$features/language/problems.svelte';
import type { Excerpt } from '$lib/backend';

/** What is selected in a Jupyter notebook's cell, or else all of its source. */
function cellExcerpt(path: string, { selected, index }: Notebook): Excerpt | undefined {
  const view = editorAround(lastFocused()?.closest('[data-cell] .cm-editor') ?? undefined);
  const text = (view && editableCode(view).selected) || selected?.source;
  // Not translated: the model reads it.
  return text ? { label: `${path}, cell ${index + 1}`, path, line: 0, text } : undefined;
}

/** The main selection of the editor, as it is now, saved or not. */
export function selectionExcerpt(): Excerpt | undefined {
  const file = tabs.active?.file;
  const cells = tabs.active?.seat?.cells;
  if (file && cells) return cellExcerpt(file.path, cells);
  const state = file?.buffer?.state;
  if (!file || !state || state.selection.main.empty) return undefined;
  const { from, to } = state.selection.main;
  const [line, last] = [state.doc.lineAt(from).number, state.doc.lineAt(to - 1).number];
  const label = `${file.path}:${line}${last > line ? `-${last}` : ''}`;
  return { label, path: file.path, line, text: state.sliceDoc(from, to) };
}

export function problemsExcerpt(): Excerpt | undefined {
  const order = ['error', 'warning', 'info'];
  const found = problems.all
    .toSorted((a, b) => order.indexOf(a.severity) - order.indexOf(b.severity))
    .map(({ path, line, column, severity, message }) => ({
      path,
      text: `${path}:${line}:${column}: ${severity}: ${message}`,
    }));
  // Not translated: the model reads it.
  return found.length > 0 ? { label: 'problems', path: '', line: 0, text: '', problems: found } : undefined;
}
