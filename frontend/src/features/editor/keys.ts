import { closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, historyKeymap, indentLess, indentMore, redo } from '@codemirror/commands';
import { getIndentUnit, indentUnit } from '@codemirror/language';
import { countColumn, EditorSelection, type StateCommand } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { editingActions } from './actions';
import { closeFind } from './find/room';

/** Types up to the next stop, or indents the lines if anything is selected. */
export const typeIndent: StateCommand = ({ state, dispatch }) => {
  if (state.readOnly) return false;
  if (state.selection.ranges.some(({ empty }) => !empty)) return indentMore({ state, dispatch });
  const size = getIndentUnit(state);
  const typed = state.changeByRange(({ head }) => {
    const line = state.doc.lineAt(head);
    const column = countColumn(line.text, state.tabSize, head - line.from);
    const insert = state.facet(indentUnit) === '\t' ? '\t' : ' '.repeat(size - (column % size));
    return { changes: { from: head, insert }, range: EditorSelection.cursor(head + insert.length) };
  });
  dispatch(state.update(typed, { scrollIntoView: true, userEvent: 'input' }));
  return true;
};

/** The keys that are no commands of the window. Those that are would otherwise outlive a rebinding. */
export const editorKeys = keymap.of([
  { key: 'Mod-Shift-z', run: redo, preventDefault: true },
  { key: 'Escape', run: closeFind },
  ...closeBracketsKeymap,
  ...defaultKeymap.filter(({ run }) => !editingActions.some(({ action }) => action === run)),
  ...historyKeymap,
  { key: 'Tab', run: typeIndent, shift: indentLess },
]);
