import type { LucideIcon } from '@lucide/svelte';
import { tick, type Component } from 'svelte';
import { confirmation } from '$lib/confirmation.svelte';
import { baseName, coveredBy } from '$lib/paths';
import { recall, remember } from '$lib/remembered';
import type { Cursor } from './buffer.svelte';
import { OpenFile } from './file.svelte';

/** Anything but a file that is shown in a tab. */
export interface View<Props extends object = object> {
  id: string;
  title: string;
  icon: LucideIcon;
  component: Component<Props>;
  props: Props;
}

export type Tab = { id: string; title: string } & (
  { file: OpenFile; view?: undefined } | { view: View; file?: undefined }
);

const rememberedKey = 'editor.tabs';
const cursorsKey = 'editor.cursors';

function fileTab(path: string, cursor?: Cursor): Tab {
  return { id: `file:${path}`, title: baseName(path), file: new OpenFile(path, cursor) };
}

class Tabs {
  all = $state.raw<Tab[]>([]);
  #activeId = $state('');

  active = $derived(this.all.find(({ id }) => id === this.#activeId));
  files = $derived(this.all.flatMap(({ file }) => file ?? []));
  paths = $derived(this.files.map(({ path }) => path));
  unsaved = $derived(this.files.filter((file) => file.unsaved));

  /** Replaces all tabs with those that the open project had last time. */
  restore(): void {
    const { paths, active } = recall(rememberedKey, { paths: [] as string[], active: '' });
    const cursors = recall<(Cursor & { path: string })[]>(cursorsKey, []);
    this.all = paths.map((path) =>
      fileTab(
        path,
        cursors.find((each) => each.path === path),
      ),
    );
    this.#activeId = (this.all.find(({ id }) => id === active) ?? this.all[0])?.id ?? '';
    for (const file of this.files) void file.refresh();
  }

  /** In an effect, it follows the cursors. */
  rememberCursors(): void {
    const cursors = this.files.flatMap(({ path, cursor }) => (cursor ? { ...cursor, path } : []));
    remember(cursorsKey, cursors, 'project');
  }

  /** With `quietly`, the focus stays where it is. */
  async openFile(path: string, line?: number, { column = 1, quietly = false } = {}): Promise<void> {
    const tab = this.all.find(({ file }) => file?.path === path) ?? this.#insert(fileTab(path));
    this.select(tab);
    if (!tab.file?.buffer) await tab.file?.refresh();
    if (line) tab.file?.buffer?.goTo(line, column);
    if (this.active === tab && !quietly) await this.focus();
  }

  /** Has the tabs of a file or folder follow it to its new path, with their unsaved edits. */
  moved(from: string, to: string): void {}

  openView<Props extends object>(view: View<Props>): void {
    // The props were checked against the component; from here on they only travel together.
    const tab = { id: `view:${view.id}`, title: view.title, view: view as unknown as View };
    this.select(this.all.find(({ id }) => id === tab.id) ?? this.#insert(tab));
  }

  select(tab: Tab | undefined): void {
    this.#activeId = tab?.id ?? '';
    remember(rememberedKey, { paths: this.paths, active: this.#activeId }, 'project');
  }

  /** Selects a neighbour of the active tab, going round at the ends. */
  step(by: 1 | -1): void {
    this.select(this.all.at((this.#activeIndex + by) % this.all.length));
  }

  async focus(): Promise<void> {
    await tick();
    this.active?.file?.buffer?.focus();
  }

  /** Closes a tab, after asking what to do with its unsaved edits. */
  async close(tab: Tab): Promise<void> {
    if (tab.file?.unsaved && !(await this.#mayClose(tab.file))) return;
    const index = this.all.indexOf(tab);
    const next = tab === this.active ? (this.all[index + 1] ?? this.all[index - 1]) : this.active;
    this.all = this.all.filter((each) => each !== tab);
    this.select(next);
  }

  /** Resolves with whether all were saved. If one was not, its tab is brought up to show why. */
  async save(files: OpenFile[]): Promise<boolean> {
    await Promise.all(files.map((file) => file.save()));
    const left = files.find((file) => file.unsaved);
    if (left) this.select(this.all.find(({ file }) => file === left));
    return !left;
  }

  /** Reads the open files again that a "files" push covers. */
  refresh(changed: string[]): void {
    const covers = coveredBy(changed);
    for (const file of this.files) if (covers(file.path) || covers(file.realPath)) void file.refresh();
  }

  get #activeIndex(): number {
    return this.all.findIndex((tab) => tab === this.active);
  }

  #insert(tab: Tab): Tab {
    this.all = this.all.toSpliced(this.#activeIndex + 1, 0, tab);
    return tab;
  }

  async #mayClose(file: OpenFile): Promise<boolean> {
    const choice = await confirmation.ask({
      title: `Save your changes to ${baseName(file.path)}?`,
      detail: 'They are lost if you close the tab without saving.',
      choices: ['Discard', 'Save'],
    });
    return choice === 'Save' ? this.save([file]) : choice === 'Discard';
  }
}

export const tabs = new Tabs();
