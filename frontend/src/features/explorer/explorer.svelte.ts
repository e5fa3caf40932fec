import { tick } from 'svelte';
import { tabs } from '$features/editor/tabs.svelte';
import { showSideView } from '$features/workbench/sideViews';
import { baseName, coveredBy, parentOf } from '$lib/paths';
import { Operations } from './operations.svelte';
import { withNewRow, type Draft } from './rows';
import { Selection } from './selection.svelte';
import { Tree } from './tree.svelte';

/** The explorer of one project. */
export class ExplorerState {
  readonly tree = new Tree();
  readonly selection = new Selection(() => this.tree.rows);
  readonly operations = new Operations(this.tree, (paths) => this.show(paths));
  draft = $state.raw<Draft>();
  clipboard = $state.raw<{ paths: string[]; cut: boolean }>();
  /** Set by the tree on screen. */
  scrollTo?: (path: string) => void;

  rows = $derived(withNewRow(this.tree.rows, this.draft));
  paths = $derived(this.selection.rows.map(({ path }) => path));

  /** Selects entries, and brings the first into view. */
  async show(paths: string[]): Promise<void> {
    this.selection.set(...paths);
    await Promise.all(paths.map((path) => this.tree.expand(parentOf(path))));
    await tick();
    this.scrollTo?.(this.selection.cursor);
  }

  async begin(kind: Draft['kind']): Promise<void> {
    const path = kind === 'rename' ? this.paths[0] : this.selection.folder;
    if (!path) return;
    await showSideView('explorer');
    if (kind !== 'rename') await this.tree.expand(path);
    this.draft = { kind, path };
  }

  /** Rejects with why the name can't be used, and then keeps the draft. */
  async commit(draft: Draft, name: string): Promise<void> {
    const { kind, path } = draft;
    let opened: string | undefined;
    if (name.trim() === '' || (kind === 'rename' && name === baseName(path))) return this.end(draft);
    if (kind === 'rename') await this.operations.rename(path, name);
    else {
      const isFolder = kind === 'folder' || name.trim().endsWith('/');
      const { paths } = await this.operations.create(path, name, isFolder);
      if (!isFolder) opened = paths[0];
    }
    await this.end(draft);
    if (opened) await tabs.openFile(opened);
  }

  async end(draft: Draft): Promise<void> {
    if (this.draft !== draft) return;
    this.draft = undefined;
    await tick();
    // Unless the user has gone elsewhere, the focus went with the field.
    if (document.activeElement === document.body) await showSideView('explorer');
  }

  async paste(): Promise<void> {
    const { clipboard, operations, selection } = this;
    if (!clipboard) return;
    if (!clipboard.cut) return void (await operations.copy(clipboard.paths, selection.folder));
    const { paths } = await operations.move(clipboard.paths, selection.folder);
    if (paths.length > 0) this.clipboard = undefined;
  }

  /** Leaves the keyboard on the next row that stays. */
  async remove(forGood: boolean): Promise<void> {
    const { paths, operations, tree } = this;
    const goes = coveredBy(paths);
    const before = tree.rows.map(({ path }) => path);
    const first = before.findIndex(goes);
    const next = before.slice(first).find((path) => !goes(path)) ?? before[first - 1];
    await (forGood ? operations.deleteForGood(paths) : operations.trash(paths));
    if (next && !tree.rows.some(({ path }) => goes(path))) this.selection.set(next);
  }
}

/** The explorer that commands work on. */
export const shown = $state<{ explorer?: ExplorerState }>({});
