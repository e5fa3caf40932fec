// Draws a rewrite over the text, which stays as it is until the user accepts.
import { language, LanguageSupport } from '@codemirror/language';
import { type EditorState, Prec, type Range, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view';
import { commands } from '$lib/commands.svelte';
import { highlight } from '$lib/markdown/highlight';
import { type Hunk, rebased } from './hunks';

export interface Proposal {
  /** The lines that were sent, and the changes to them. */
  original: string[];
  hunks: Hunk[];
}

interface Preview {
  from: number;
  to: number;
  card: HTMLElement;
  /** The lines so far, while the reply streams. */
  arriving?: string[];
  proposal?: Proposal;
}

const observers = new WeakMap<HTMLElement, ResizeObserver>();

class Card extends WidgetType {
  constructor(readonly element: HTMLElement) {
    super();
  }

  override eq(other: Card): boolean {
    return other.element === this.element;
  }

  toDOM(view: EditorView): HTMLElement {
    const frame = document.createElement('div');
    frame.className = 'whitespace-normal';
    // Long lines make the text wider than what is in sight.
    const sizes = new ResizeObserver(() =>
      requestAnimationFrame(() => {
        frame.style.maxWidth = `${view.scrollDOM.clientWidth - view.contentDOM.offsetLeft}px`;
        view.requestMeasure();
      }),
    );
    frame.append(this.element);
    for (const element of [frame, view.scrollDOM]) sizes.observe(element);
    observers.set(frame, sizes);
    return frame;
  }

  override destroy(frame: HTMLElement): void {
    observers.get(frame)?.disconnect();
  }
}

class Added extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  override eq(other: Added): boolean {
    return other.text === this.text;
  }

  toDOM({ state }: EditorView): HTMLElement {
    const block = document.createElement('div');
    const grammar = state.facet(language);
    block.className = 'cm-rewrite-added';
    for (const spans of highlight(this.text, grammar ? new LanguageSupport(grammar) : undefined)) {
      const line = block.appendChild(document.createElement('ins'));
      for (const { text, classes } of spans)
        line.append(Object.assign(document.createElement('span'), { textContent: text, className: classes }));
    }
    return block;
  }
}

const looks = EditorView.theme({
  '.cm-line.cm-rewrite-line': { boxShadow: 'inset 2px 0 var(--color-accent)' },
  '.cm-line.cm-rewrite-removed': {
    background: 'var(--color-removed)',
    boxShadow: 'inset 2px 0 var(--color-danger)',
    textDecorationLine: 'line-through',
    textDecorationColor: 'color-mix(in srgb, var(--color-danger) 45%, transparent)',
  },
  '.cm-rewrite-added': { background: 'var(--color-added)', boxShadow: 'inset 2px 0 var(--color-success)' },
  '.cm-rewrite-added ins': {
    display: 'block',
    minHeight: '1lh',
    padding: '0 2px 0 6px',
    textDecoration: 'none',
  },
});

/** The editor's own keys come before the window's, and would take this one to insert a line. */
const acceptKey = Prec.highest(
  EditorView.domEventHandlers({
    keydown(event) {
      if (commands.forKey(event)?.id === 'rewrite.accept') commands.handleKey(event);
      return event.defaultPrevented;
    },
  }),
);

export const setPreview = StateEffect.define<Preview | undefined>();

export const preview = StateField.define<Preview | undefined>({
  create: () => undefined,
  update(value, { effects, changes, docChanged, newDoc }) {
    for (const effect of effects) if (effect.is(setPreview)) return effect.value;
    if (!value || !docChanged) return value;
    const [from, to] = [changes.mapPos(value.from, -1), changes.mapPos(value.to, 1)];
    return { ...value, from: newDoc.lineAt(from).from, to: newDoc.lineAt(to).to };
  },
  provide: (field) => [EditorView.decorations.compute([field], decorations), looks, acceptKey],
});

/** The lines that the rewrite is about, as they are now. */
export function linesIn(state: EditorState): string[] {
  const { from = 0, to = 0 } = state.field(preview, false) ?? {};
  return state.sliceDoc(from, to).split('\n');
}

/** The proposal's changes to those lines. There are none if the user has changed the same ones. */
export function hunksIn(state: EditorState): Hunk[] | undefined {
  const proposal = state.field(preview, false)?.proposal;
  return proposal && rebased(proposal.hunks, proposal.original, linesIn(state));
}

function decorations(state: EditorState): DecorationSet {
  const shown = state.field(preview);
  if (!shown) return Decoration.none;
  const [first, last] = [state.doc.lineAt(shown.from).number, state.doc.lineAt(shown.to).number];
  const count = last - first + 1;
  const hunks = shown.arriving ? [{ from: count, to: count, lines: shown.arriving }] : (hunksIn(state) ?? []);
  const startOf = (index: number): number => state.doc.line(first + index).from;
  const all: Range<Decoration>[] = [
    Decoration.widget({ widget: new Card(shown.card), block: true, side: -2 }).range(shown.from),
  ];
  for (let index = 0; index < count; index++) {
    const removed = hunks.some(({ from, to }) => from <= index && index < to);
    all.push(
      Decoration.line({ class: removed ? 'cm-rewrite-removed' : 'cm-rewrite-line' }).range(startOf(index)),
    );
  }
  for (const { to, lines } of hunks.filter((hunk) => hunk.lines.length > 0)) {
    // Above the next line where there is one: the editor loses the line break after a widget as it reads typing.
    const isAtEnd = first + to > state.doc.lines;
    const added = Decoration.widget({
      widget: new Added(lines.join('\n')),
      block: true,
      side: isAtEnd ? 1 : -1,
    });
    all.push(added.range(isAtEnd ? shown.to : startOf(to)));
  }
  return Decoration.set(all, true);
}
