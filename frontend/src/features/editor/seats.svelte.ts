import { TextBuffer, type Cursor } from './buffer.svelte';
import type { Notebook } from './jupyter/notebook.svelte';

/** A file's place in one pane. It has a buffer once the file is read. */
export class Seat {
  buffer = $state.raw<TextBuffer>();
  /** A Jupyter notebook shows its JSON. */
  asText = $state(false);
  /** Set while one shows its cells. */
  cells = $state.raw<Notebook>();
  readonly #firstCursor?: Cursor;

  constructor(cursor?: Cursor) {
    this.#firstCursor = cursor;
  }

  get cursor(): Cursor | undefined {
    return this.buffer?.cursor ?? this.#firstCursor;
  }

  goToFirstCursor(): void {
    if (this.#firstCursor) this.buffer?.goTo(this.#firstCursor.line, this.#firstCursor.column);
  }
}

/** The seats of one file, whose buffers share their text. */
export class Seats {
  all: Seat[] = [];
  /** The one that had the focus last. */
  current = $state.raw<Seat>();
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
  }

  add(cursor?: Cursor): Seat {
    const seat = new Seat(cursor);
    seat.buffer = this.current?.buffer?.twin(this.#path);
    this.all.push(seat);
    this.current ??= seat;
    return seat;
  }

  /** The last seat stays, for whoever still holds the file. */
  remove(seat: Seat): void {
    const other = this.all.find((each) => each !== seat);
    if (!other) return;
    if (seat === this.current) this.use(other);
    this.all = this.all.filter((each) => each !== seat);
    seat.buffer?.leaveTwins();
  }

  use(seat: Seat): void {
    if (seat === this.current) return;
    if (this.current?.buffer) seat.buffer?.takeHistory(this.current.buffer);
    this.current = seat;
  }

  /** Gives each seat its buffer. */
  fill(text: string): void {
    let first: TextBuffer | undefined;
    for (const seat of this.all) {
      seat.buffer = first?.twin(this.#path) ?? new TextBuffer(this.#path, text);
      first ??= seat.buffer;
      seat.goToFirstCursor();
    }
  }

  /** Carries on from the seats that the file had under another name, in their order. */
  takeOver(old: Seats): void {
    const first = old.current?.buffer?.copy(this.#path);
    this.all = old.all.map((before) => {
      const seat = new Seat(before.cursor);
      seat.buffer = before === old.current ? first : first?.twin(this.#path);
      if (before === old.current) this.current = seat;
      else seat.goToFirstCursor();
      return seat;
    });
  }
}
