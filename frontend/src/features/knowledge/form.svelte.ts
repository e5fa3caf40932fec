import { merge } from '$features/tasks/edit/merge';
import { Attempt } from '$lib/attempt.svelte';
import { t } from '$lib/i18n';
import { english, said } from '$lib/i18n/said';

interface Source<Entry> {
  /** The entry as it is on disk now. */
  latest: () => Promise<Entry | undefined>;
  write: (entry: Entry) => Promise<unknown>;
}

/** A rule or a component in a dialog. What changed on disk meanwhile is joined with the user's edits. */
export class EntryForm<Entry extends { id: string }> {
  entry: Entry;
  readonly saving = new Attempt();
  #base: Entry;
  readonly #source: Source<Entry>;

  constructor(entry: Entry, source: Source<Entry>) {
    this.#base = entry;
    this.entry = $state(structuredClone(entry));
    this.#source = source;
  }

  /** Go names the field first, as in "paths[1]: …". */
  get #fault(): { field: string; message: string } | undefined {
    const [, field, message] = /^([a-z]\w*(?:\[\d+])?): (.*)$/s.exec(english(this.saving.problem)) ?? [];
    return field && message && field !== 'id' ? { field, message: said(message) } : undefined;
  }

  /** What went wrong at no one field. */
  get problem(): string {
    return this.#fault ? '' : this.saving.problem;
  }

  problemAt(field: string, index?: number): string | undefined {
    const sought = index === undefined ? field : `${field}[${index}]`;
    return this.#fault?.field === sought ? this.#fault.message : undefined;
  }

  async save(): Promise<boolean> {
    if (this.saving.busy) return false;
    await this.saving.run(async () => {
      const disk = (this.#base.id && (await this.#source.latest())) || this.#base;
      const { value, overruled } = merge(this.#base, $state.snapshot(this.entry) as Entry, disk);
      [this.#base, this.entry] = [disk, structuredClone(value)];
      if (overruled.length > 0)
        throw new Error(t('What you edited has changed on disk too. Save again to replace that.'));
      await this.#source.write(value);
    });
    return this.saving.succeeded;
  }
}
