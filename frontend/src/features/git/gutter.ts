import { RangeSet, StateEffect, StateField, type Extension, type Text } from '@codemirror/state';
import { EditorView, gutter, GutterMarker } from '@codemirror/view';
import type { LineMark, MarkKind } from './lineMarks';

class Marker extends GutterMarker {
  constructor(override readonly elementClass: string) {
    super();
  }
}

const markers: Record<MarkKind, Marker> = {
  added: new Marker('cm-git-added'),
  modified: new Marker('cm-git-modified'),
  deleted: new Marker('cm-git-deleted'),
};

export const setMarks = StateEffect.define<LineMark[]>();

function place(marks: LineMark[], doc: Text): RangeSet<Marker> {
  return RangeSet.of(
    marks.map(({ line, kind }) => markers[kind].range(doc.line(Math.min(line, doc.lines)).from)),
  );
}

/** Between two comparisons, the marks move with their lines. */
const placed = StateField.define<RangeSet<Marker>>({
  create: () => RangeSet.empty,
  update(marks, { effects, changes, newDoc }) {
    const fresh = effects.find((effect) => effect.is(setMarks));
    return fresh ? place(fresh.value, newDoc) : marks.map(changes);
  },
});

const bar = (token: string): string => `linear-gradient(var(--color-${token}) 0 0) 0 / 3px no-repeat`;

// It lies over the line numbers' padding, so that no text moves when marks appear.
const theme = EditorView.theme({
  '.cm-git': { width: '6px', marginLeft: '-6px', overflow: 'visible' },
  '.cm-git .cm-activeLineGutter': { backgroundColor: 'transparent' },
  '.cm-git .cm-git-added': { background: bar('success') },
  '.cm-git .cm-git-modified': { background: bar('warning') },
  '.cm-git .cm-git-deleted::before': {
    content: '""',
    display: 'block',
    width: '6px',
    height: '8px',
    transform: 'translateY(-4px)',
    background: 'var(--color-danger)',
    clipPath: 'polygon(0 0, 100% 50%, 0 100%)',
  },
});

export const changeGutter: Extension = [
  placed,
  gutter({ class: 'cm-git', markers: (view) => view.state.field(placed) }),
  theme,
];
