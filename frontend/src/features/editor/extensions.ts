import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, redo } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { gotoLine, highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { changeGutter } from '$features/git/gutter';
import { codeTheme } from '$lib/code/theme';
import { windowShortcuts } from '$lib/code/windowShortcuts';

const phrases = {
  next: 'Next',
  previous: 'Previous',
  all: 'All',
  replace: 'Replace',
  'replace all': 'Replace all',
  'match case': 'Match case',
  regexp: 'Regex',
  'by word': 'Whole word',
  go: 'Go',
};

/** The indentation of the first indented line, so that new lines fit the file. */
function indentationOf(text: string): string {
  return /^(\t| {2}(?: {2})?(?=\S))/m.exec(text)?.[0] ?? '  ';
}

export function editorExtensions(path: string, text: string): Extension {
  return [
    // The backend restores the file's line ends. A stray CR is content, and must survive a save.
    EditorState.lineSeparator.of('\n'),
    EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r\n?/g, '\n')),
    EditorState.allowMultipleSelections.of(true),
    EditorState.phrases.of(phrases),
    EditorView.contentAttributes.of({ 'aria-label': path, tabindex: '0' }),
    EditorView.editorAttributes.of({ class: 'h-full' }),
    codeTheme,
    indentUnit.of(indentationOf(text)),
    lineNumbers(),
    changeGutter,
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches(),
    drawSelection({ cursorBlinkRate: 0 }),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    search({ top: true }),
    windowShortcuts,
    keymap.of([
      { key: 'Ctrl-g', run: gotoLine },
      { key: 'Mod-Shift-z', run: redo, preventDefault: true },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      indentWithTab,
    ]),
  ];
}
