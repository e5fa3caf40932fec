// What the window can add to a message.
import { tabs } from '$features/editor/tabs.svelte';
import { problems } from '$features/language/problems.svelte';
import type { Excerpt } from '$lib/backend';

/** The main selection of the editor, as it is now, saved or not. */
export function selectionExcerpt(): Excerpt | undefined {
  const file = tabs.active?.file;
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
