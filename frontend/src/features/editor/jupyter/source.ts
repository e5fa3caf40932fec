import { closeBrackets } from '@codemirror/autocomplete';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { EditorState, Prec, type Extension } from '@codemirror/state';
import { drawSelection, EditorView, highlightSpecialChars, keymap, type Command } from '@codemirror/view';
import { codeTheme } from '$lib/code/theme';
import { windowShortcuts } from '$lib/code/windowShortcuts';
import { takesCommands } from '../extensions';
import { editorKeys } from '../keys';
import type { Notebook } from './notebook.svelte';

const look = EditorView.theme({
  '&.cm-editor': { backgroundColor: 'transparent' },
  // Lines wrap, yet WebKit would keep room for a scroll bar.
  '&.cm-editor .cm-scroller': { overflow: 'visible' },
  '.cm-content .cm-line': { padding: '0 calc(3 * var(--spacing))' },
  '&:not(.cm-focused) .cm-selectionLayer': { display: 'none' },
});

/** The editor of a cell's source. It has no history, since the file has one. */
export function sourceExtensions(notebook: Notebook): Extension {
  /** Goes on to the next cell from the first or last row. */
  const cross =
    (by: 1 | -1): Command =>
    (view) => {
      const { main } = view.state.selection;
      const edge = view.moveToLineBoundary(main, by > 0).head === (by > 0 ? view.state.doc.length : 0);
      if (!main.empty || !edge || !notebook.cells[notebook.index + by]) return false;
      notebook.show(notebook.index + by, by > 0 ? 'start' : 'end');
      return true;
    };
  const leave = (by: number) => (): boolean => {
    notebook.leave(by);
    return true;
  };
  return [
    takesCommands.of(true),
    EditorState.lineSeparator.of('\n'),
    EditorState.allowMultipleSelections.of(true),
    EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r\n?/g, '\n')),
    EditorView.lineWrapping,
    codeTheme,
    look,
    highlightSpecialChars(),
    drawSelection(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    windowShortcuts,
    Prec.high(
      keymap.of([
        { key: 'ArrowUp', run: cross(-1) },
        { key: 'ArrowDown', run: cross(1) },
        { key: 'Shift-Enter', run: leave(1) },
      ]),
    ),
    editorKeys,
    keymap.of([{ key: 'Escape', run: leave(0) }]),
  ];
}
