import { Chunk } from '@codemirror/merge';
import {
  Compartment,
  type EditorState,
  type Extension,
  Prec,
  StateEffect,
  StateField,
} from '@codemirror/state';
import { EditorView, gutter, GutterMarker } from '@codemirror/view';
import type { BlameSpan } from '$lib/backend';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { type Authors, authorOf, diffLimits } from './authors';

const slot = new Compartment();

class Marker extends GutterMarker {
  override elementClass = 'cm-blamed';

  constructor(
    readonly span: BlameSpan,
    /** Only the first of a step's lines names it. */
    readonly first: boolean,
  ) {
    super();
  }

  override eq(other: Marker): boolean {
    return other.span === this.span && other.first === this.first;
  }

  override toDOM(): Node {
    const { step, title, summary, uncertain } = this.span;
    const label = document.createElement('div');
    label.textContent = this.first
      ? `${t('Step {step}', { step })}${uncertain ? '?' : ''} · ${title}`
      : '\u00a0';
    label.title = `${said(summary)}\n${t('Step {step} of {session}', { step, session: title })}`;
    return label;
  }
}

/** Says why the column is empty. */
const nothing = new (class extends GutterMarker {
  override toDOM(): Node {
    return Object.assign(document.createElement('div'), { textContent: t('No line by the agent') });
  }
})();

const theme = EditorView.theme({
  '.cm-blame': { width: '148px', backgroundColor: 'var(--color-chrome)' },
  '.cm-blamed': { borderRight: '2px solid var(--color-accent)', cursor: 'pointer' },
  '.cm-blame .cm-gutterElement div': {
    padding: '0 6px 0 10px',
    overflow: 'hidden',
    font: 'var(--text-xs)/var(--text-base--line-height) var(--font-sans)',
    textOverflow: 'ellipsis',
    whiteSpace: 'nowrap',
  },
});

function blameGutter(authors: Authors, onpick: (line: number) => void): Extension {
  const edits = StateField.define<readonly Chunk[]>({
    create: ({ doc }) => Chunk.build(authors.saved, doc, diffLimits),
    update: (chunks, { docChanged, newDoc, changes }) =>
      docChanged ? Chunk.updateB(chunks, authors.saved, newDoc, changes, diffLimits) : chunks,
  });
  const column = gutter({
    class: 'cm-blame',
    lineMarker({ state }, { from }) {
      if (authors.spans.length === 0) return from === 0 ? nothing : null;
      const at = (line: number) => authorOf(authors, state.doc, line, state.field(edits));
      const { number } = state.doc.lineAt(from);
      const span = at(number);
      return typeof span === 'object' ? new Marker(span, number === 1 || at(number - 1) !== span) : null;
    },
    domEventHandlers: {
      click({ state }, { from }) {
        onpick(state.doc.lineAt(from).number);
        return true;
      },
    },
  });
  return [edits, theme, Prec.high(column)];
}

/** The effect that shows the gutter in an editor or, with no authors, takes it away. */
export function setGutter(
  state: EditorState,
  authors: Authors | undefined,
  onpick: (line: number) => void,
): StateEffect<unknown> {
  const extension = authors ? blameGutter(authors, onpick) : [];
  return slot.get(state) ? slot.reconfigure(extension) : StateEffect.appendConfig.of(slot.of(extension));
}
