import { tabs, type Tab } from '$features/editor/tabs.svelte';
import { backend } from '$lib/backend';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import { baseName, coveredBy, parentOf, root } from '$lib/paths';
import { queue } from '$lib/turns';
import { mayDeleteForGood, mayReplace } from './questions';
import type { Tree } from './tree.svelte';

/** Takes one change back, and resolves with the path that is there again. */
type Reversal = () => Promise<string>;
/** What an operation has done so far: the paths to select, and the ways back. */
type Done = { paths: string[]; reversals: Reversal[] };

const mostUndos = 50;

function tabsIn(path: string): Tab[] {
  const covers = coveredBy([path]);
  return tabs.all.filter(({ file }) => file && covers(file.path));
}

/** Tabs with unsaved edits stay, so that nothing is lost. */
async function closeSavedTabs(path: string): Promise<void> {
  for (const tab of tabsIn(path)) if (!tab.file?.unsaved) await tabs.close(tab);
}

/** The changes that the explorer makes to the disk, one at a time. */
export class Operations {
  #history = $state.raw<Reversal[][]>([]);
  /** The notice that offers to undo, which must go when the keyboard has done that. */
  #offer?: { reversals: Reversal[]; id: number };
  readonly #enqueue = queue();

  constructor(
    private readonly tree: Tree,
    private readonly show: (paths: string[]) => Promise<void>,
  ) {}

  get canUndo(): boolean {
    return this.#history.length > 0;
  }

  create(parent: string, name: string, isFolder: boolean): Promise<Done> {
    return this.#run(
      async ({ paths }) => void paths.push(await backend.files.Create(parent, name, isFolder)),
    );
  }

  rename(path: string, name: string): Promise<Done> {
    return this.#run(async (done) => this.#moved(path, await backend.files.Rename(path, name), done));
  }

  /** Without a folder, each copy lies beside its original. */
  copy(sources: string[], folder?: string): Promise<Done> {
    return this.#run(async ({ paths }) => {
      for (const path of sources)
        paths.push(
          await backend.files.Copy(path, folder === undefined || folder === path ? parentOf(path) : folder),
        );
    });
  }

  move(sources: string[], folder: string): Promise<Done> {
    return this.#run(async (done) => {
      for (const from of sources.filter((path) => parentOf(path) !== folder)) {
        const to = folder === root ? baseName(from) : `${folder}/${baseName(from)}`;
        if (!(await backend.files.Move(from, to))) {
          const replace = await mayReplace(to, sources.length > 1);
          if (replace === undefined) return;
          if (!replace || !(await this.#vacate(to, done))) continue;
          await this.#moveToVacant(from, to);
        }
        this.#moved(from, to, done);
      }
    });
  }

  async trash(paths: string[]): Promise<void> {
    const { reversals } = await this.#run(async (done) => void (await this.#discard(paths, done)));
    if (reversals.length === 0) return;
    const message =
      paths.length === 1
        ? t('Moved {name} to the trash.', { name: baseName(paths[0] ?? '') })
        : t('Moved {count, plural, one {# item} other {# items}} to the trash.', { count: reversals.length });
    const run = () => this.undo(reversals).catch(notices.report);
    this.#offer = { reversals, id: notices.offer(message, { label: t('Undo'), run }) };
  }

  deleteForGood(paths: string[]): Promise<Done> {
    return this.#run(async () => void (await this.#destroy(paths, false)));
  }

  /** A step that fails stays, with those before it, for another try. */
  undo(reversals = this.#history.at(-1) ?? []): Promise<Done> {
    return this.#run(async ({ paths }) => {
      for (const reverse of reversals.toReversed()) {
        paths.push(await reverse());
        reversals.pop();
      }
      this.#history = this.#history.filter((each) => each !== reversals);
      if (this.#offer?.reversals === reversals) notices.dismiss(this.#offer.id);
    });
  }

  /** What was done before a failure shows, and can be undone. */
  #run(work: (done: Done) => Promise<void>): Promise<Done> {
    return this.#enqueue(async () => {
      const done: Done = { paths: [], reversals: [] };
      try {
        await work(done);
        return done;
      } finally {
        if (done.reversals.length > 0) this.#history = [...this.#history, done.reversals].slice(-mostUndos);
        this.tree.refresh([root]);
        await (done.paths.length > 0 ? this.show(done.paths) : this.tree.load());
      }
    });
  }

  #moved(from: string, to: string, done: Done): void {
    this.#follow(from, to);
    done.paths.push(to);
    done.reversals.push(async () => {
      await this.#moveToVacant(to, from);
      this.#follow(to, from);
      return from;
    });
  }

  #follow(from: string, to: string): void {
    tabs.moved(from, to);
    this.tree.moved(from, to);
  }

  async #moveToVacant(from: string, to: string): Promise<void> {
    if (!(await backend.files.Move(from, to)))
      throw new Error(t('{path} exists again. Rename or delete it first.', { path: to }));
  }

  async #vacate(path: string, done: Done): Promise<boolean> {
    for (const tab of tabsIn(path)) await tabs.close(tab);
    return tabsIn(path).length === 0 && this.#discard([path], done);
  }

  async #discard(paths: string[], { reversals }: Done): Promise<boolean> {
    const left: string[] = [];
    for (const path of paths) {
      const trashed = await backend.files.Trash(path);
      if (trashed?.ticket) reversals.push(() => backend.files.Restore(trashed.ticket).then(() => path));
      if (trashed) await closeSavedTabs(path);
      else left.push(path);
    }
    return left.length === 0 || this.#destroy(left, true);
  }

  async #destroy(paths: string[], forLackOfTrash: boolean): Promise<boolean> {
    if (!(await mayDeleteForGood(paths, forLackOfTrash))) return false;
    for (const path of paths) {
      await backend.files.Delete(path);
      await closeSavedTabs(path);
    }
    return true;
  }
}
