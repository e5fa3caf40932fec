import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  insertCompletionText,
  pickedCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { Prec, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { backend, type CodeEdit, type CodeSuggestion } from '$lib/backend';
import { markdownElement } from './markdownElement';
import { offsetOf, positionAt, spanOf } from './positions';
import { servers } from './servers.svelte';
import { insertSnippet } from './snippets';
import { sendTexts } from './sync.svelte';

const wordEnd = /[\p{L}\p{N}_$]*$/u;
const wholeWord = /^[\p{L}\p{N}_$]*$/u;

function changesFor(view: EditorView, edits: CodeEdit[]) {
  return view.state.changes(
    edits.map(({ range, text }) => ({ ...spanOf(view.state.doc, range), insert: text })),
  );
}

function insert(
  view: EditorView,
  item: CodeSuggestion,
  completion: Completion,
  from: number,
  to: number,
): void {
  const changes = changesFor(view, item.edits);
  const start = changes.mapPos(item.start ? Math.min(offsetOf(view.state.doc, item.start), to) : from, 1);
  const end = changes.mapPos(to, 1);
  view.dispatch({ changes, userEvent: 'input.complete' });
  if (item.snippet) insertSnippet(view, item.text, completion, { from: start, to: end });
  else
    view.dispatch({
      ...insertCompletionText(view.state, item.text, start, end),
      annotations: pickedCompletion.of(completion),
    });
}

function optionFor(path: string, item: CodeSuggestion, rank: number): Completion {
  let resolved: Promise<CodeSuggestion> | undefined;
  const resolve = () =>
    (resolved ??= item.unresolved
      ? backend.language.Resolve(path, item.unresolved).catch(() => item)
      : Promise.resolve(item));
  const label = item.filter.replace(/^\??\./, '');
  return {
    label,
    displayLabel: label === item.label ? undefined : item.label,
    type: item.kind,
    detail: item.detail,
    boost: Math.max(99 - rank, -99),
    async info() {
      const { documentation } = await resolve();
      return documentation ? markdownElement(documentation) : null;
    },
    apply(view, completion, from, to) {
      const above = view.state.doc.slice(0, from);
      insert(view, item, completion, from, to);
      if (item.edits.length > 0) return;
      // An import that comes late still fits, as long as the text above has not changed.
      void resolve().then(({ edits }) => {
        const { doc } = view.state;
        const fit = edits.every(({ range }) => spanOf(doc, range).to <= from) && doc.slice(0, from).eq(above);
        if (edits.length > 0 && fit)
          view.dispatch({ changes: changesFor(view, edits), userEvent: 'input.complete' });
      });
    },
  };
}

async function suggest(path: string, context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const word = wordEnd.exec(state.sliceDoc(Math.max(pos - 100, 0), pos))?.[0] ?? '';
  const typed = state.sliceDoc(Math.max(pos - 1, 0), pos);
  const trigger = !word && !explicit && servers.of(path)?.triggers.includes(typed) ? typed : '';
  if (!explicit && !trigger && !/^\D/.test(word)) return null;
  await sendTexts();
  if (context.aborted) return null;
  const { items, incomplete } = await backend.language.Complete(path, positionAt(state.doc, pos), trigger);
  return {
    from: pos - word.length,
    options: items.map((item, rank) => optionFor(path, item, rank)),
    validFor: incomplete ? undefined : wholeWord,
  };
}

export function completion(path: string): Extension {
  return [
    // A server that can't answer, as in a comment, is not worth a notice at each key.
    autocompletion({
      override: [(context) => suggest(path, context).catch(() => null)],
      maxRenderedOptions: 50,
    }),
    Prec.highest([
      keymap.of([{ key: 'Tab', run: acceptCompletion }]),
      // Before the window's own Escape, which stops the agent.
      EditorView.domEventHandlers({
        keydown: ({ key }, view) =>
          key === 'Escape' && !!view.dom.querySelector('.cm-tooltip-autocomplete') && closeCompletion(view),
      }),
    ]),
  ];
}
