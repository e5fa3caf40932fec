import {
  foldable,
  foldEffect,
  foldedRanges,
  foldGutter,
  foldService,
  language,
  StreamLanguage,
} from '@codemirror/language';
import { countColumn, type EditorState, type Extension } from '@codemirror/state';
import { EditorView, type Command } from '@codemirror/view';
import { t } from '$lib/i18n';

/** How many lines are looked through for a block's start or end. */
const reach = 5000;

function depthOf(text: string, { tabSize }: EditorState): number | undefined {
  const start = text.search(/\S/);
  return start < 0 ? undefined : countColumn(text, tabSize, start);
}

/** For text whose grammar knows no blocks. */
const byIndentation = foldService.of((state, from, to) => {
  const grammar = state.facet(language);
  if (grammar && !(grammar instanceof StreamLanguage)) return null;
  const first = state.doc.lineAt(from);
  const depth = depthOf(first.text, state);
  if (depth === undefined) return null;
  let end = to;
  for (let number = first.number + 1; number <= state.doc.lines; number++) {
    if (number > first.number + reach) return null;
    const line = state.doc.line(number);
    const inner = depthOf(line.text, state);
    if (inner !== undefined && inner <= depth) break;
    if (inner !== undefined) end = line.to;
  }
  return end > to ? { from: to, to: end } : null;
});

/** Folds the innermost open block that holds the cursor's line. */
export const foldAround: Command = (view) => {
  const { state } = view;
  const here = state.doc.lineAt(state.selection.main.head);
  for (let number = here.number; number > Math.max(0, here.number - reach); number--) {
    const line = state.doc.line(number);
    const block = foldable(state, line.from, line.to);
    if (!block || block.to < here.from) continue;
    let folded = false;
    foldedRanges(state).between(block.from, block.from, (from) => void (folded ||= from === block.from));
    if (folded) continue;
    const selection = number < here.number ? { anchor: block.from } : undefined;
    view.dispatch({ effects: foldEffect.of(block), selection, scrollIntoView: true });
    return true;
  }
  return false;
};

function markerDOM(open: boolean): HTMLElement {
  return Object.assign(document.createElement('div'), {
    className: open ? 'cm-fold-open' : 'cm-fold-closed',
    title: open ? t('Fold') : t('Unfold'),
  });
}

const theme = EditorView.theme({
  '.cm-foldGutter': { width: '14px' },
  '.cm-fold-open, .cm-fold-closed': {
    display: 'grid',
    placeItems: 'center',
    height: 'var(--text-base--line-height)',
    cursor: 'pointer',
  },
  '.cm-fold-open::before, .cm-fold-closed::before': {
    content: '""',
    width: '6px',
    height: '6px',
    border: 'solid currentColor',
    borderWidth: '0 1.5px 1.5px 0',
  },
  '.cm-fold-open::before': { transform: 'translateY(-2px) rotate(45deg)', opacity: '0' },
  '.cm-gutters:hover .cm-fold-open::before': { opacity: '1' },
  '.cm-fold-closed::before': { transform: 'translateX(-2px) rotate(-45deg)' },
  '.cm-foldPlaceholder': {
    margin: '0 4px',
    padding: '0 4px',
    border: 'none',
    color: 'var(--color-ink)',
    backgroundColor: 'var(--color-selected)',
  },
});

export const folding: Extension = [foldGutter({ markerDOM }), byIndentation, theme];
