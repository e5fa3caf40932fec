import { closeSearchPanel } from '@codemirror/search';
import { EditorView, type Command } from '@codemirror/view';
import { flushSync } from 'svelte';

/** The widget floats. The text makes room for it at the top, where it could not be scrolled clear. */
export const roomForWidget = EditorView.theme({
  '.cm-panels-top:has(> .cm-find:only-child)': { border: 'none' },
  '&:has(.cm-find) .cm-content': { paddingTop: 'calc(11 * var(--spacing))' },
  '&:has(.cm-find [name=replace]) .cm-content': { paddingTop: 'calc(18 * var(--spacing))' },
});

/** Changes the widget, and scrolls by as much as its room changed, so that the text stays in place. */
export function keepingTextStill<Result>(
  { scrollDOM, contentDOM }: EditorView,
  change: () => Result,
): Result {
  const room = () => parseFloat(getComputedStyle(contentDOM).paddingTop);
  const scrolled = scrollDOM.scrollTop - room();
  const result = flushSync(change);
  scrollDOM.scrollTop = scrolled + room();
  return result;
}

export const closeFind: Command = (view) => keepingTextStill(view, () => closeSearchPanel(view));
