import { isolateHistory, redo, redoDepth, undo, undoDepth } from '@codemirror/commands';
import type { StateCommand, Text } from '@codemirror/state';
import { SvelteSet } from 'svelte/reactivity';
import type { TextBuffer } from '../buffer.svelte';
import { difference } from './json';
import { inserted, readSheet, removed, retyped, swapped, typedIn, type Cell, type Sheet } from './sheet';
import type { CellType } from './writer';

/** Where the focus should go in the selected cell: to the cell itself, or to a place in its source. */
export type Landing = 'cell' | 'source' | 'start' | 'end';

/**
 * A buffer of JSON seen as cells. The buffer is the only truth: each change is an edit of its text,
 * and the selected cell is the one with its cursor. So saving, undo and reloading need nothing of their own.
 */
export class Notebook {
  /** The keys of the Markdown cells that show their source. */
  readonly opened = new SvelteSet<number>();
  /** A new object each time that the selected cell should come into view and take the focus. */
  request = $state.raw<{ landing: Landing }>();
  readonly buffer: TextBuffer;
  #last?: { text: Text; sheet: Sheet };

  constructor(buffer: TextBuffer) {
    this.buffer = buffer;
  }

  readonly #text = $derived.by(() => this.buffer.text);
  /** An Error if the text is no notebook. */
  readonly sheet = $derived.by((): Sheet | Error => {
    const text = this.#text;
    try {
      if (this.#last?.text !== text)
        this.#last = { text, sheet: readSheet(text.toString(), this.#last?.sheet.cells) };
      return this.#last.sheet;
    } catch (reason) {
      return reason as Error;
    }
  });
  readonly cells: Cell[] = $derived(this.sheet instanceof Error ? [] : this.sheet.cells);
  readonly #places = $derived(this.sheet instanceof Error ? [] : this.sheet.list.items);
  /** -1 if there is no cell. */
  readonly index = $derived.by(() => {
    const { head } = this.buffer.state.selection.main;
    const found = this.#places.findIndex(({ to }) => to > head);
    return found < 0 ? this.#places.length - 1 : found;
  });
  readonly selected = $derived(this.cells[this.index]);

  get canUndo(): boolean {
    return undoDepth(this.buffer.state) > 0;
  }

  get canRedo(): boolean {
    return redoDepth(this.buffer.state) > 0;
  }

  undo = (): void => this.#travel(undo);
  redo = (): void => this.#travel(redo);

  select(index: number): void {
    const place = this.#places[Math.min(Math.max(index, 0), this.#places.length - 1)];
    if (place && index !== this.index) this.buffer.edit({ selection: { anchor: place.from } });
  }

  show(index = this.index, landing: Landing = 'cell'): void {
    this.select(index);
    if (landing === 'source' && this.selected) this.opened.add(this.selected.key);
    this.request = { landing };
  }

  /** Leaves the selected cell's source, and goes on by some cells. */
  leave(by = 0): void {
    if (this.selected) this.opened.delete(this.selected.key);
    this.show(this.index + by);
  }

  type(key: number, source: string, userEvent?: string): void {
    const index = this.cells.findIndex((cell) => cell.key === key);
    if (this.sheet instanceof Error || index < 0) return;
    this.select(index);
    const { sheet, edit } = typedIn(this.sheet, index, source);
    this.buffer.edit({ changes: edit, userEvent });
    this.#last = { text: this.buffer.text, sheet };
  }

  insert(type: CellType, index = this.index + 1, landing: Landing = 'source'): void {
    const at = Math.max(index, 0);
    this.#change((sheet) => inserted(sheet, at, type), at, landing);
  }

  remove(): void {
    this.#change((sheet) => removed(sheet, this.index), this.index);
  }

  move(by: 1 | -1): void {
    this.#change((sheet) => swapped(sheet, Math.min(this.index, this.index + by)), this.index + by);
  }

  retype(type: CellType): void {
    this.#change((sheet) => retyped(sheet, this.index, type), this.index);
  }

  #change(make: (sheet: Sheet) => string, index: number, landing?: Landing): void {
    if (this.sheet instanceof Error) return;
    const [before, after] = [this.buffer.text.toString(), make(this.sheet)];
    if (before === after) return;
    this.buffer.edit({ changes: difference(before, after), annotations: isolateHistory.of('full') });
    this.show(index, landing);
  }

  #travel(command: StateCommand): void {
    const { selected } = this;
    const typing = document.activeElement?.closest('[data-cell] .cm-editor');
    this.buffer.command(command);
    this.show(this.index, typing && this.selected?.key === selected?.key ? 'source' : 'cell');
  }
}
