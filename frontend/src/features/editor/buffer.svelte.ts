import { historyField, isolateHistory } from '@codemirror/commands';
import { diff } from '@codemirror/merge';
import {
  Compartment,
  EditorState,
  StateEffect,
  type Extension,
  type StateCommand,
  type Text,
  type Transaction,
  type TransactionSpec,
} from '@codemirror/state';
import { EditorView, type Command } from '@codemirror/view';
import { loadLanguageFor } from '$lib/code/languages';
import { notices } from '$lib/notices.svelte';
import { baseExtensions } from './extensions';

const diffLimits = { scanLimit: 5000, timeout: 100 };
const historySlot = new Compartment();

/** Both count from 1. */
export interface Cursor {
  line: number;
  column: number;
}

/**
 * A file's text in one pane, with its undo history, selection and scroll position,
 * which outlive the view that shows them.
 */
export class TextBuffer {
  /** How far down the view is scrolled, from 0 to 1. */
  scrolled = $state(0);

  #state: EditorState;
  #view?: EditorView;
  #scroll?: StateEffect<unknown>;
  /** The buffers that show this text, this one among them. */
  #twins: { all: TextBuffer[] } = { all: [this] };

  constructor(path: string, text: string | Text) {
    const extensions = [baseExtensions(path), historySlot.of([])];
    this.#state = $state.raw(EditorState.create({ doc: text, extensions }));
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
    view.scrollDOM.addEventListener('scroll', () => {
      const { scrollTop, scrollHeight, clientHeight } = view.scrollDOM;
      this.#scroll = view.scrollSnapshot();
      this.scrolled = scrollTop / Math.max(scrollHeight - clientHeight, 1);
    });
    // A tab that moves to another pane may be shown there before it has gone from here.
    this.#view?.destroy();
    this.#view = view;
    return () => {
      if (this.#view !== view) return;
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

  /** Runs a command that needs no view. */
  command(command: StateCommand): void {
    command({ state: this.#state, dispatch: (transaction) => this.#apply([transaction]) });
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

  /** Puts an extension in a slot, in place of what was there. */
  configure(slot: Compartment, extension: Extension): void {
    const known = slot.get(this.#state) !== undefined;
    this.edit({
      effects: known ? slot.reconfigure(extension) : StateEffect.appendConfig.of(slot.of(extension)),
    });
  }

  /** A buffer that starts as this one is now, without what other features have added to it. */
  copy(path: string): TextBuffer {
    const copy = new TextBuffer(path, this.text);
    copy.edit({ selection: this.#state.selection });
    copy.takeHistory(this);
    copy.#scroll = this.#scroll;
    return copy;
  }

  /** A copy that keeps the same text as this buffer, until it leaves. */
  twin(path: string): TextBuffer {
    const twin = this.copy(path);
    twin.#twins = this.#twins;
    this.#twins.all.push(twin);
    return twin;
  }

  leaveTwins(): void {
    this.#twins.all = this.#twins.all.filter((twin) => twin !== this);
    this.#twins = { all: [this] };
  }

  /** An undo reaches the twins as a plain edit, so only the buffer in use has the true history. */
  takeHistory(from: TextBuffer): void {
    const history = from.#state.field(historyField);
    this.configure(
      historySlot,
      historyField.init(() => history),
    );
  }

  #apply(transactions: readonly Transaction[]): void {
    // The twins go first: a listener of this view may answer with an edit of its own.
    for (const twin of this.#twins.all.filter((each) => each !== this))
      for (const { changes } of transactions.filter(({ docChanged }) => docChanged))
        twin.#take([twin.#state.update({ changes, filter: false })]);
    this.#take(transactions);
  }

  #take(transactions: readonly Transaction[]): void {
    for (const { state, changes } of transactions) {
      this.#state = state;
      this.#scroll = this.#scroll?.map(changes);
    }
    this.#view?.update(transactions);
  }
}
