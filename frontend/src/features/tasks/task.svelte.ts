import { SvelteMap } from 'svelte/reactivity';
import { backend, type KnowledgeFault, type TaskEdits, type TaskSheet } from '$lib/backend';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { messageOf, notices } from '$lib/notices.svelte';
import { coalesced, queue } from '$lib/turns';
import { merge, same } from './edit/merge';
import { editsOf, fieldsOf, recallUnsaved, rememberUnsaved, type TaskFile } from './edits';

/** A tab opens its task anew each time that it comes to the front. */
const lastOpened = new SvelteMap<string, OpenTask>();

/** A task as it is on disk, with the user's edits. They outlive the tab and the window, and are joined with changes on disk. */
export class OpenTask {
  readonly id: string;
  sheet: TaskSheet;
  edits: TaskEdits;
  /** Why it could not be read again. */
  failure = $state('');
  /** What kept the edits from being saved. */
  faults = $state.raw<KnowledgeFault[]>([]);
  /** Set while the disk has changed what the user changed too. */
  clashed = $state(false);
  /** What the disk has in those places. */
  rivals = $state.raw<unknown[]>([]);
  /** The steps that the user opened or folded. */
  readonly unfolded = new SvelteMap<string, boolean>();
  readonly dirty: boolean;
  #base: TaskEdits;
  readonly #enqueue = queue();

  constructor(sheet: TaskSheet) {
    const unsaved = recallUnsaved(sheet.id);
    this.id = sheet.id;
    this.sheet = $state.raw(sheet);
    this.#base = $state.raw(unsaved?.base ?? editsOf(sheet));
    this.edits = $state(unsaved?.edits ?? editsOf(sheet));
    this.dirty = $derived(!same(this.#base, this.edits));
    this.#catchUp();
    lastOpened.set(this.id, this);
  }

  readonly refresh = coalesced(() => this.#read(), this.#enqueue);

  /** Stores the unsaved edits. */
  keep(): void {
    rememberUnsaved(this.id, this.dirty ? { base: this.#base, edits: this.edits } : undefined);
  }

  /** An approval covers all but the task's own tags. */
  get needsNewApproval(): boolean {
    return !same(this.#base, { ...this.edits, tags: this.#base.tags });
  }

  /** An invalid file can only be mended in the editor. */
  isBroken(file: TaskFile): boolean {
    return this.sheet.faults.some((fault) => fault.file.endsWith(`/${this.id}/${file}`));
  }

  isReadonly(file: TaskFile): boolean {
    const { status } = this.sheet;
    return this.isBroken(file) || status === 'cancelled' || (status === 'done' && file !== 'sdd.json');
  }

  /** Takes a field such as steps[1].paths, and with an index one of its items. */
  problemAt(field: string, index?: number): string | undefined {
    const sought = index === undefined ? field : `${field}[${index}]`;
    const fault = this.faults.find((each) => each.field === sought);
    return fault && said(fault.message);
  }

  /** Resolves with whether all is saved. */
  save(): Promise<boolean> {
    return this.#enqueue(async () => {
      await this.#read();
      if (this.clashed) return false;
      if (!this.dirty) return true;
      const sent = $state.snapshot(this.edits);
      this.faults = await backend.tasks.Save(this.id, this.sheet.version, sent);
      if (this.faults.length > 0) return false;
      this.#base = sent;
      await this.#read();
      return true;
    });
  }

  /** Once a save has failed, the faults follow the typing. */
  readonly recheck = coalesced(async () => {
    if (this.faults.length === 0) return;
    this.faults = await backend.tasks.Check(this.id, $state.snapshot(this.edits)).catch(() => this.faults);
  }, this.#enqueue);

  /** The offer may outlive the tab, so `undo` is given the task as it is open by then. */
  offerUndo(message: string, undo: (task: OpenTask) => void): void {
    const run = (): void => {
      const task = lastOpened.get(this.id) ?? this;
      undo(task);
      task.keep();
    };
    notices.offer(message, { label: t('Undo'), run });
  }

  discard(): void {
    const [base, edits] = [this.#base, $state.snapshot(this.edits)];
    this.#rebase(editsOf(this.sheet));
    this.faults = [];
    this.offerUndo(t('Your edits are discarded.'), (task) => {
      [task.#base, task.edits] = [base, edits];
      task.#catchUp();
    });
  }

  /** Ends a clash. What only one side changed is kept either way. */
  prefer(side: 'mine' | 'disk'): void {
    const [mine, disk] = [$state.snapshot(this.edits), editsOf(this.sheet)];
    this.#rebase((side === 'mine' ? merge(this.#base, mine, disk) : merge(this.#base, disk, mine)).value);
  }

  /** Whether the user has edits in a file that has since become invalid, and so reads as empty. */
  get stranded(): boolean {
    return (Object.keys(fieldsOf) as TaskFile[]).some(
      (file) =>
        this.isBroken(file) && fieldsOf[file].some((name) => !same(this.#base[name], this.edits[name])),
    );
  }

  async #read(): Promise<void> {
    try {
      this.sheet = await backend.tasks.Load(this.id);
      this.failure = '';
      this.#catchUp();
    } catch (reason) {
      this.failure = messageOf(reason);
    }
  }

  #catchUp(): void {
    const disk = editsOf(this.sheet);
    this.clashed = false;
    if (same(this.#base, disk)) return;
    const { value, overruled } = merge(this.#base, $state.snapshot(this.edits), disk);
    this.rivals = overruled;
    if (overruled.length > 0 || this.stranded) this.clashed = true;
    else this.#rebase(value);
  }

  #rebase(edits: TaskEdits): void {
    this.#base = editsOf(this.sheet);
    this.edits = structuredClone(edits);
    this.clashed = false;
  }
}
