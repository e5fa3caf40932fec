import { closeBrackets } from '@codemirror/autocomplete';
import { history } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { highlightSelectionMatches } from '@codemirror/search';
import { EditorState, Facet, type Extension } from '@codemirror/state';
import {
  drawSelection,
  dropCursor,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  lineNumbers,
  rectangularSelection,
} from '@codemirror/view';
import { changeGutter } from '$features/git/gutter';
import { codeTheme } from '$lib/code/theme';
import { windowShortcuts } from '$lib/code/windowShortcuts';
import { finding } from './find/panel';
import { folding } from './folding';
import { detectIndentation, indentationOf, indenting } from './form/indentation';
import { editorKeys } from './keys';

/** Marks the editors that the window's editing commands work on. */
export const takesCommands = Facet.define<true, boolean>({ combine: (marks) => marks.length > 0 });

/** What it takes to read, search and copy a text. */
export function readingExtensions(path: string): Extension {
  return [
    takesCommands.of(true),
    // The backend restores the file's line ends. A stray CR is content, and must survive a save.
    EditorState.lineSeparator.of('\n'),
    EditorState.allowMultipleSelections.of(true),
    EditorView.contentAttributes.of({ 'aria-label': path, tabindex: '0' }),
    EditorView.editorAttributes.of({ class: 'h-full' }),
    codeTheme,
    highlightSpecialChars(),
    drawSelection(),
    finding,
    windowShortcuts,
    editorKeys,
  ];
}

/** All of an editor but its indentation, which can change. */
export function baseExtensions(path: string): Extension {
  return [
    EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r\n?/g, '\n')),
    EditorView.clickAddsSelectionRange.of(({ altKey, shiftKey }) => altKey && !shiftKey),
    rectangularSelection({
      eventFilter: ({ altKey, shiftKey, button }) => altKey && shiftKey && button === 0,
    }),
    lineNumbers(),
    changeGutter,
    folding,
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSelectionMatches(),
    dropCursor(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    readingExtensions(path),
  ];
}

export function editorExtensions(path: string, text: string): Extension {
  return [baseExtensions(path), indenting(indentationOf(path, detectIndentation(text), undefined, 4))];
}
