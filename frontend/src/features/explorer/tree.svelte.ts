import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { backend } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { ancestorsOf, coveredBy, root } from '$lib/paths';
import { recall, remember } from '$lib/remembered';
import { coalesced } from '$lib/turns';
import { flatten, staleFolders, type Listing } from './rows';

const rememberedKey = 'explorer.expanded';

/** One project's folders. Only expanded ones are listed, and so watched. */
export class Tree {
  #listings = new SvelteMap<string, Listing>();
  #expanded = new SvelteSet(recall<string[]>(rememberedKey, []));
  #stale = new SvelteSet<string>();

  root = $derived(this.#listings.get(root));
  rows = $derived(flatten(this.#listings, this.#expanded));

  toggle(folder: string): void {
    if (this.#expanded.delete(folder)) this.#listings.delete(folder);
    else this.#expanded.add(folder);
    void this.#expandedChanged();
  }

  collapseAll(): void {
    for (const folder of [...this.#expanded]) this.toggle(folder);
  }

  /** Expands a folder, and those that hold it. */
  async expand(path: string): Promise<void> {
    for (const folder of [...ancestorsOf(path), path].slice(1)) this.#expanded.add(folder);
    await this.#expandedChanged();
  }

  /** Keeps a folder that was moved as open as it was. */
  moved(from: string, to: string): void {
    for (const folder of [...this.#expanded].filter(coveredBy([from]))) {
      this.#expanded.delete(folder);
      this.#listings.delete(folder);
      this.#expanded.add(to + folder.slice(from.length));
    }
  }

  /** Lists the folders again that a "files" push touches. */
  refresh(changed: string[]): void {
    for (const folder of staleFolders([root, ...this.#expanded], changed)) this.#stale.add(folder);
    void this.load();
  }

  #expandedChanged(): Promise<void> {
    remember(rememberedKey, [...this.#expanded], 'project');
    return this.load();
  }

  /** Lists what is shown and missing or stale, level by level. */
  load = coalesced(async () => {
    for (let wanted = this.#wanted(); wanted.length > 0; wanted = this.#wanted())
      await Promise.all(wanted.map((folder) => this.#list(folder)));
  });

  #wanted(): string[] {
    const shown = [root, ...this.rows.filter((row) => row.expanded).map((row) => row.path)];
    return shown.filter((folder) => this.#stale.has(folder) || !this.#listings.has(folder));
  }

  async #list(folder: string): Promise<void> {
    this.#stale.delete(folder);
    try {
      this.#listings.set(folder, { entries: await backend.project.List(folder), problem: '' });
    } catch (reason) {
      this.#listings.set(folder, { entries: [], problem: messageOf(reason) });
    }
  }
}
