import { isolateHistory } from '@codemirror/commands';
import { diff } from '@codemirror/merge';
import {
  EditorState,
  StateEffect,
  type Text,
  type Transaction,
  type TransactionSpec,
} from '@codemirror/state';
import { EditorView, type Command } from '@codemirror/view';
import { loadLanguageFor } from '$lib/code/languages';
import { notices } from '$lib/notices.svelte';
import { editorExtensions } from './extensions';

const diffLimits = { scanLimit: 5000, timeout: 100 };

/** Both count from 1. */
export interface Cursor {
  line: number;
  column: number;
}

/** A file's text with its undo history, selection and scroll position, which outlive the view that shows them. */
export class TextBuffer {
  #state: EditorState;
  #view?: EditorView;
  #scroll?: StateEffect<unknown>;

  constructor(path: string, text: string) {
    this.#state = $state.raw(EditorState.create({ doc: text, extensions: editorExtensions(path, text) }));
    loadLanguageFor(path).then((language) => {
      if (language) this.edit({ effects: StateEffect.appendConfig.of(language) });
    }, notices.report);
  }

  get state(): EditorState {
    return this.#state;
  }

  get text(): Text {
    return this.#state.doc;
  }

  get view(): EditorView | undefined {
    return this.#view;
  }

  get cursor(): Cursor {
    const { head } = this.#state.selection.main;
    const line = this.text.lineAt(head);
    return { line: line.number, column: head - line.from + 1 };
  }

  /** Shows the buffer in an element, until the returned function is called. */
  show(parent: HTMLElement): () => void {
    const view = new EditorView({
      parent,
      state: this.#state,
      scrollTo: this.#scroll,
      dispatchTransactions: (transactions) => this.#apply(transactions),
    });
    view.scrollDOM.addEventListener('scroll', () => (this.#scroll = view.scrollSnapshot()));
    this.#view = view;
    return () => {
      this.#view = undefined;
      view.destroy();
    };
  }

  focus(): void {
    this.#view?.focus();
  }

  run(command: Command): void {
    if (!this.#view) return;
    this.#view.focus();
    command(this.#view);
  }

  edit(spec: TransactionSpec): void {
    this.#apply([this.#state.update(spec)]);
  }

  goTo(line: number, column = 1): void {
    const { from, to } = this.text.line(Math.min(Math.max(line, 1), this.text.lines));
    const anchor = Math.min(from + column - 1, to);
    this.#scroll = EditorView.scrollIntoView(anchor, { y: 'center' });
    this.edit({ selection: { anchor }, effects: this.#scroll });
  }

  /** Changes only what differs, so cursor and scroll stay with their text. It is one step to undo. */
  replace(text: string): void {
    const changes = diff(this.text.toString(), text, diffLimits).map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: text.slice(fromB, toB),
    }));
    this.edit({ changes, annotations: isolateHistory.of('full') });
  }

  #apply(transactions: readonly Transaction[]): void {
    for (const { state, changes } of transactions) {
      this.#state = state;
      this.#scroll = this.#scroll?.map(changes);
    }
    this.#view?.update(transactions);
  }
}
