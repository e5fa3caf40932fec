import { countColumn, RangeSetBuilder, type Extension } from '@codemirror/state';
import { Decoration, EditorView, ViewPlugin, type DecorationSet } from '@codemirror/view';

/** Two columns deeper than the line itself, so that the rest of it doesn't read as a new line. */
export function hang(line: string, tabSize: number): string {
  const columns = countColumn(line, tabSize, line.search(/\S|$/)) + 2;
  return `text-indent: min(${columns}ch, 50%) hanging`;
}

function hangLines({ state, visibleRanges }: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (const { from, to } of visibleRanges) {
    for (let position = from; position <= to;) {
      const line = state.doc.lineAt(position);
      const style = hang(line.text, state.tabSize);
      builder.add(line.from, line.from, Decoration.line({ attributes: { style } }));
      position = line.to + 1;
    }
  }
  return builder.finish();
}

/** An inline diff draws its deleted lines in widgets, which decorations don't reach. */
function hangDeletedLines(view: EditorView): void {
  view.requestMeasure({
    read: () => view.contentDOM.querySelectorAll<HTMLElement>('.cm-deletedLine:not([style])'),
    write(lines) {
      for (const line of lines) line.style.cssText = hang(line.textContent, view.state.tabSize);
      if (lines.length > 0) view.requestMeasure();
    },
  });
}

/** Wraps long lines, and keeps what is wrapped under the line's indentation. */
export const hangingIndent: Extension = [
  EditorView.lineWrapping,
  ViewPlugin.define((view) => {
    hangDeletedLines(view);
    return { docViewUpdate: hangDeletedLines };
  }),
  ViewPlugin.define(
    (view) => ({
      lines: hangLines(view),
      update({ viewportChanged }) {
        if (viewportChanged) this.lines = hangLines(view);
      },
    }),
    { decorations: ({ lines }) => lines },
  ),
];
