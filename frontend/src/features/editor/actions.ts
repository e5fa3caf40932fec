import * as code from '@codemirror/commands';
import { foldAll, unfoldAll, unfoldCode } from '@codemirror/language';
import { selectNextOccurrence, selectSelectionMatches } from '@codemirror/search';
import { EditorSelection } from '@codemirror/state';
import type { Command } from '@codemirror/view';
import { t } from '$lib/i18n';
import { foldAround } from './folding';

interface Action {
  id: string;
  title: string;
  shortcut?: string;
  action: Command;
}

const selectOccurrences: Command = (view) => {
  const { main } = view.state.selection;
  const word = main.empty ? view.state.wordAt(main.head) : main;
  if (!word) return false;
  view.dispatch({ selection: EditorSelection.create([word]) });
  return selectSelectionMatches(view);
};

const cursorsAtLineEnds: Command = (view) => {
  const { doc, selection } = view.state;
  const cursors = selection.ranges.flatMap(({ from, to }) => {
    const ends = [];
    for (let at = from; at < to; at = doc.lineAt(at).to + 1)
      ends.push(EditorSelection.cursor(Math.min(doc.lineAt(at).to, to)));
    return ends;
  });
  if (cursors.length > 0) view.dispatch({ selection: EditorSelection.create(cursors) });
  return true;
};

export const insertLineAbove: Command = (view) => {
  const { state } = view;
  if (state.readOnly) return false;
  const inserted = state.changeByRange(({ head }) => {
    const { from, text } = state.doc.lineAt(head);
    const indent = text.slice(0, text.length - text.trimStart().length);
    return {
      changes: { from, insert: indent + state.lineBreak },
      range: EditorSelection.cursor(from + indent.length),
    };
  });
  view.dispatch(inserted, { scrollIntoView: true, userEvent: 'input' });
  return true;
};

/** The selection that each expanded one grew from. */
const grownFrom = new WeakMap<EditorSelection, EditorSelection>();

const expandSelection: Command = (view) => {
  const before = view.state.selection;
  if (code.selectParentSyntax(view)) grownFrom.set(view.state.selection, before);
  return true;
};

const shrinkSelection: Command = (view) => {
  const selection = grownFrom.get(view.state.selection);
  if (selection) view.dispatch({ selection, scrollIntoView: true });
  return true;
};

function under(submenu: string, rows: [id: string, title: string, action: Command, shortcut?: string][]) {
  return rows.map(([id, title, action, shortcut]) => ({
    id: `edit.${id}`,
    title,
    action,
    shortcut,
    submenu,
  }));
}

/** What is done to the text around the cursors, with VS Code's keys. */
export const editingActions: (Action & { submenu: string })[] = [
  ...under(t('menu|Cursors'), [
    ['nextOccurrence', t('Add Next Occurrence'), selectNextOccurrence, 'Mod+KeyD'],
    ['allOccurrences', t('Select All Occurrences'), selectOccurrences, 'Mod+Shift+KeyL'],
    ['cursorAbove', t('Add Cursor Above'), code.addCursorAbove, 'Mod+Alt+ArrowUp'],
    ['cursorBelow', t('Add Cursor Below'), code.addCursorBelow, 'Mod+Alt+ArrowDown'],
    ['cursorsAtEnds', t('Add Cursors to Line Ends'), cursorsAtLineEnds, 'Alt+Shift+KeyI'],
    ['expandSelection', t('Expand Selection'), expandSelection, 'Alt+Shift+ArrowRight'],
    ['shrinkSelection', t('Shrink Selection'), shrinkSelection, 'Alt+Shift+ArrowLeft'],
    ['selectLine', t('Select Line'), code.selectLine],
    ['matchingBracket', t('Go to Bracket'), code.cursorMatchingBracket, 'Mod+Shift+Backslash'],
  ]),
  ...under(t('menu|Lines'), [
    ['moveLineUp', t('Move Line Up'), code.moveLineUp, 'Alt+ArrowUp'],
    ['moveLineDown', t('Move Line Down'), code.moveLineDown, 'Alt+ArrowDown'],
    ['copyLineUp', t('Copy Line Up'), code.copyLineUp, 'Alt+Shift+ArrowUp'],
    ['copyLineDown', t('Copy Line Down'), code.copyLineDown, 'Alt+Shift+ArrowDown'],
    ['lineAbove', t('Insert Line Above'), insertLineAbove, 'Mod+Shift+Enter'],
    ['deleteLine', t('Delete Line'), code.deleteLine, 'Mod+Shift+KeyK'],
    ['indent', t('Indent Line'), code.indentMore, 'Mod+BracketRight'],
    ['outdent', t('Outdent Line'), code.indentLess, 'Mod+BracketLeft'],
    ['comment', t('Toggle Comment'), code.toggleComment, 'Mod+Slash'],
    ['blockComment', t('Toggle Block Comment'), code.toggleBlockComment, 'Alt+Shift+KeyA'],
    ['trimSpaces', t('Trim Trailing Whitespace'), code.deleteTrailingWhitespace],
  ]),
  ...under(t('menu|Folding'), [
    ['fold', t('Fold'), foldAround, 'Mod+Shift+BracketLeft'],
    ['unfold', t('Unfold'), unfoldCode, 'Mod+Shift+BracketRight'],
    ['foldAll', t('Fold All'), foldAll, 'Mod+Alt+BracketLeft'],
    ['unfoldAll', t('Unfold All'), unfoldAll, 'Mod+Alt+BracketRight'],
  ]),
];
