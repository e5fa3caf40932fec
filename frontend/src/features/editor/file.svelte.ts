import { Text } from '@codemirror/state';
import { backend, type Document, type OpenedFile, type RawFile, type UnsavedCopy } from '$lib/backend';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { messageOf, notices } from '$lib/notices.svelte';
import { coalesced, queue } from '$lib/turns';
import type { Cursor, TextBuffer } from './buffer.svelte';
import { asItIs, FileForm } from './form/form.svelte';
import { tidying } from './form/tidy';
import { isNotebook } from './jupyter/name';
import { Seats } from './seats.svelte';

/** The version that makes a save overwrite whatever is on disk. */
const anyVersion = '';

/** A file in a tab: keeps its buffer and the disk in step, and never drops an edit without asking. */
export class OpenFile {
  readonly path: string;
  readonly seats: Seats;
  readonly form: FileForm = new FileForm(this);
  /** Set instead of a buffer for an image, or a binary or huge file. */
  raw = $state.raw<RawFile>();
  /** The page of it that is shown, from 0. */
  page = $state(0);
  /** What was on disk when the buffer last agreed with it. */
  base = $state.raw<Document>();
  /** What is on disk now, if it changed under unsaved edits. */
  conflict = $state.raw<Document>();
  /** A save is waiting for the user to settle the conflict. */
  saveRefused = $state(false);
  deleted = $state(false);
  /** Why the file can't be read. */
  problem = $state('');

  #longLines = false;
  #baseText = $state.raw(Text.empty);
  // Reads and writes take turns, so that a save's own echo never looks like someone else's change.
  #enqueue = queue();

  readonly #text = $derived(this.buffer?.text);
  unsaved = $derived(this.#text !== undefined && (!this.#text.eq(this.#baseText) || this.form.changed));

  constructor(path: string) {
    this.path = path;
    this.seats = new Seats(path);
  }

  /** The buffer of the pane in which the file had the focus last. */
  get buffer(): TextBuffer | undefined {
    return this.seats.current?.buffer;
  }

  get cursor(): Cursor | undefined {
    return this.seats.current?.cursor;
  }

  /** Where the file is once links are followed, which is how the backend names it. */
  get realPath(): string {
    return this.base?.path ?? this.path;
  }

  refresh = coalesced(() => this.#read(), this.#enqueue);

  /** Resolves with whether the text reached the disk. */
  save(): Promise<boolean> {
    return this.#enqueue(() => this.#write()).catch((reason: unknown) => {
      notices.report(t('{path} was not saved. {reason}', { path: this.path, reason: messageOf(reason) }));
      return false;
    });
  }

  /** Rejects, and changes nothing, if the encoding can't hold the text. */
  saveAs(encoding: string): Promise<boolean> {
    return this.#enqueue(() => {
      const { wanted } = this.form;
      this.form.wanted = { ...wanted, encoding };
      return this.#write().catch((reason: unknown) => {
        this.form.wanted = wanted;
        throw reason;
      });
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

  /** Reads the file again in an encoding, or '' to have it detected. It replaces unsaved edits. */
  reopen(encoding: string): Promise<void> {
    return this.#enqueue(async () => {
      const opened = await backend.editor.Open(this.path, encoding, true);
      if (!opened) throw new Error(t('This file was deleted from disk.'));
      if (!opened.document) throw new Error(said(opened.reason));
      this.form.readAs = encoding;
      this.#adopt(opened.document);
    });
  }

  editLongLines(): Promise<void> {
    this.#longLines = true;
    return this.refresh();
  }

  /** Brings back the unsaved text of an earlier run. */
  recover(copy: UnsavedCopy): Promise<void> {
    return this.#enqueue(async () => {
      this.form.readAs = copy.readAs;
      this.#longLines = true;
      await this.#read();
      const disk = this.base;
      if (!disk) {
        if (this.raw) this.problem = t('It is now binary or too large.');
        this.raw = undefined;
        this.seats.fill('');
      }
      this.buffer?.replace(copy.text);
      for (const seat of this.seats.all) seat.goToFirstCursor();
      this.form.wanted = copy.wanted;
      if (disk && (disk.version === copy.version || disk.text === copy.text)) return;
      this.base = { path: this.path, text: '', ...copy.stored, ...disk, version: copy.version };
      this.conflict = disk;
    });
  }

  /** The same file under its new name, with all that is not saved. */
  movedTo(path: string): OpenFile {
    const moved = new OpenFile(path);
    moved.seats.takeOver(this.seats);
    moved.form.takeOver(this.form);
    moved.base = this.base && { ...this.base, path };
    moved.#baseText = this.#baseText;
    void moved.refresh();
    return moved;
  }

  async #read(): Promise<void> {
    try {
      const longLines = this.#longLines || this.buffer !== undefined || isNotebook(this.path);
      this.#reconcile(await backend.editor.Open(this.path, this.form.readAs, longLines));
    } catch (reason) {
      this.raw = undefined;
      this.problem = messageOf(reason);
    }
  }

  #reconcile(opened: OpenedFile | null): void {
    const disk = opened?.document;
    this.deleted = opened === null;
    this.problem = opened?.raw && this.buffer ? said(opened.reason) : '';
    if (this.raw?.stamp !== opened?.raw?.stamp || disk) this.raw = this.buffer ? undefined : opened?.raw;
    if (disk) this.form.style = opened.style;
    if (!disk || disk.version === this.base?.version) this.#settle();
    else if (this.unsaved && disk.text !== this.buffer?.text.toString()) this.conflict = disk;
    else this.#adopt(disk);
  }

  async #write(): Promise<boolean> {
    if (!this.buffer || !this.base) return false;
    const { style, readAs, wanted, conversion } = this.form;
    const changes = style ? tidying(this.buffer.text, style) : [];
    if (changes.length > 0) this.buffer.edit({ changes });
    const { text } = this.buffer;
    const version = this.deleted ? anyVersion : this.base.version;
    const form = this.deleted ? this.form.whole : conversion;
    const saved = await backend.editor.Save(this.path, text.toString(), version, readAs, form);
    if (saved) {
      this.form.saved(form, wanted);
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
    else this.seats.fill(disk.text);
    this.form.wanted = asItIs;
    this.#rebase(disk, this.buffer?.text);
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
