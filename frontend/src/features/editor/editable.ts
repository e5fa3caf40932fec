import { redo, redoDepth, selectAll, undo, undoDepth } from '@codemirror/commands';
import { EditorView, type Command } from '@codemirror/view';

/** Text that the Edit menu can work on: a plain field or a code editor. */
export interface Editable {
  readonly writable: boolean;
  /** The selection, as far as it may be copied. */
  readonly selected: string;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  undo(): void;
  redo(): void;
  selectAll(): void;
  replaceSelection(text: string): void;
}

/** The code editor that an element is part of. */
export function editorAround(element: Element | undefined): EditorView | undefined {
  const root = element?.closest<HTMLElement>('.cm-editor');
  return (root && EditorView.findFromDOM(root)) ?? undefined;
}

export function editableCode(view: EditorView): Editable {
  const { state } = view;
  const run = (command: Command) => (): void => {
    view.focus();
    command(view);
  };
  return {
    writable: !state.readOnly,
    selected: state.selection.ranges
      .filter(({ empty }) => !empty)
      .map(({ from, to }) => state.sliceDoc(from, to))
      .join('\n'),
    canUndo: undoDepth(state) > 0,
    canRedo: redoDepth(state) > 0,
    undo: run(undo),
    redo: run(redo),
    selectAll: run(selectAll),
    replaceSelection(text) {
      const filters = view.state.facet(EditorView.clipboardInputFilter);
      const filtered = filters.reduce((each, filter) => filter(each, view.state), text);
      view.dispatch(view.state.replaceSelection(filtered), {
        userEvent: text ? 'input.paste' : 'delete.cut',
        scrollIntoView: true,
      });
    },
  };
}
