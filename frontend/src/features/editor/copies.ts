import type { Text } from '@codemirror/state';
import { backend, type UnsavedCopy } from '$lib/backend';
import { queue } from '$lib/turns';
import type { OpenFile } from './file.svelte';

type Details = Omit<UnsavedCopy, 'text'>;

export function detailsOf({ path, base, form }: OpenFile): Details {
  const { version = '', encoding = '', lineEnding = '' } = base ?? {};
  return { path, version, readAs: form.readAs, stored: { encoding, lineEnding }, wanted: form.wanted };
}

/** One project's copies of unsaved text. It removes only those that it has recovered or stored. */
export class Copies {
  readonly #project: string;
  readonly #stored = new Map<string, { text?: Text; details?: string }>();
  readonly #enqueue = queue();

  constructor(project: string) {
    this.#project = project;
  }

  recover(bringBack: (copy: UnsavedCopy) => Promise<boolean>): Promise<void> {
    return this.#enqueue(async () => {
      const copies = await backend.editor.Kept(this.#project);
      await Promise.all(
        copies.map(async (copy) => (await bringBack(copy)) && this.#stored.set(copy.path, {})),
      );
    });
  }

  /** Makes the copies match the unsaved files, as they are when its turn comes. */
  match(unsaved: () => OpenFile[] | undefined): Promise<void> {
    return this.#enqueue(async () => {
      const files = unsaved();
      if (!files) return;
      const gone = [...this.#stored.keys()].filter((path) => !files.some((file) => file.path === path));
      const outcomes = await Promise.allSettled(files.map((file) => this.#keep(file)));
      // A renamed file's old copy stays until the new one is safe.
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
      await Promise.all(gone.map((path) => this.#drop(path)));
    });
  }

  async #keep(file: OpenFile): Promise<void> {
    const text = file.buffer?.text;
    const details = JSON.stringify(detailsOf(file));
    const last = this.#stored.get(file.path);
    if (!text || (last?.text === text && last.details === details)) return;
    await backend.editor.Keep(this.#project, { ...detailsOf(file), text: text.toString() });
    this.#stored.set(file.path, { text, details });
  }

  async #drop(path: string): Promise<void> {
    await backend.editor.Drop(this.#project, path);
    this.#stored.delete(path);
  }
}
