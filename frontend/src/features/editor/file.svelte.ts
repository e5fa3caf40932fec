import { Text } from '@codemirror/state';
import { backend, type Document } from '$lib/backend';
import { messageOf, notices } from '$lib/notices.svelte';
import { coalesced, queue } from '$lib/turns';
import { TextBuffer, type Cursor } from './buffer.svelte';

/** The version that makes a save overwrite whatever is on disk. */
const anyVersion = '';

/** A file in a tab: keeps its buffer and the disk in step, and never drops an edit without asking. */
export class OpenFile {
  readonly path: string;
  buffer = $state.raw<TextBuffer>();
  /** What was on disk when the buffer last agreed with it. */
  base = $state.raw<Document>();
  /** What is on disk now, if it changed under unsaved edits. */
  conflict = $state.raw<Document>();
  /** A save is waiting for the user to settle the conflict. */
  saveRefused = $state(false);
  deleted = $state(false);
  /** Why the file can't be read. */
  problem = $state('');

  readonly #firstCursor?: Cursor;
  #baseText = $state.raw(Text.empty);
  // Reads and writes take turns, so that a save's own echo never looks like someone else's change.
  #enqueue = queue();

  unsaved = $derived(this.buffer !== undefined && !this.buffer.text.eq(this.#baseText));

  constructor(path: string, cursor?: Cursor) {
    this.path = path;
    this.#firstCursor = cursor;
  }

  get cursor(): Cursor | undefined {
    return this.buffer?.cursor ?? this.#firstCursor;
  }

  /** Where the file is once links are followed, which is how the backend names it. */
  get realPath(): string {
    return this.base?.path ?? this.path;
  }

  refresh = coalesced(() => this.#read(), this.#enqueue);

  /** Resolves with whether the text reached the disk. */
  save(): Promise<boolean> {
    return this.#enqueue(() => this.#write()).catch((reason: unknown) => {
      notices.report(`${this.path} was not saved. ${messageOf(reason)}`);
      return false;
    });
  }

  async keepMine(): Promise<void> {
    const { conflict, saveRefused } = this;
    if (!conflict) return;
    this.#rebase(conflict);
    if (saveRefused) await this.save();
  }

  loadFromDisk(): void {
    if (this.conflict) this.#adopt(this.conflict);
  }

  /** Writes over a file that can no longer be read, and so can't be compared. */
  overwrite(): Promise<boolean> {
    this.base &&= { ...this.base, version: anyVersion };
    return this.save();
  }

  async #read(): Promise<void> {
    try {
      this.#reconcile(await backend.project.Read(this.path));
    } catch (reason) {
      this.problem = messageOf(reason);
    }
  }

  #reconcile(disk: Document | null): void {
    this.problem = '';
    this.deleted = disk === null;
    if (disk === null || disk.version === this.base?.version) this.#settle();
    else if (this.unsaved && disk.text !== this.buffer?.text.toString()) this.conflict = disk;
    else this.#adopt(disk);
  }

  async #write(): Promise<boolean> {
    if (!this.buffer || !this.base) return false;
    const { text } = this.buffer;
    const version = this.deleted ? anyVersion : this.base.version;
    const saved = await backend.project.Save(this.path, text.toString(), version);
    if (saved) {
      this.#rebase(saved, text);
      return true;
    }
    await this.#read();
    if (this.deleted && version !== anyVersion) return this.#write();
    this.saveRefused = this.conflict !== undefined;
    return !this.unsaved;
  }

  #adopt(disk: Document): void {
    if (this.buffer) this.buffer.replace(disk.text);
    else this.buffer = this.#newBuffer(disk.text);
    this.#rebase(disk, this.buffer.text);
  }

  #newBuffer(text: string): TextBuffer {
    const buffer = new TextBuffer(this.path, text);
    if (this.#firstCursor) buffer.goTo(this.#firstCursor.line, this.#firstCursor.column);
    return buffer;
  }

  #rebase(disk: Document, text = Text.of(disk.text.split('\n'))): void {
    this.base = disk;
    this.#baseText = text;
    this.deleted = false;
    this.problem = '';
    this.#settle();
  }

  #settle(): void {
    this.conflict = undefined;
    this.saveRefused = false;
  }
}
