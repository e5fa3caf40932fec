import { tick } from 'svelte';
import { project } from '$features/project/project.svelte';
import type { UnsavedCopy } from '$lib/backend';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import { baseName, coveredBy } from '$lib/paths';
import type { Cursor } from './buffer.svelte';
import { Copies } from './copies';
import { OpenFile } from './file.svelte';
import { recallPanes } from './panes/memory';
import { Panes } from './panes/panes.svelte';
import { previewedPath, previewTab } from './preview/tab';
import { fileTab, viewTab, type Tab, type View, type ViewReviver } from './tab';

export type { Tab, View };

const maxClosed = 30;

class Tabs {
  readonly panes = new Panes();
  /** The files whose tabs were closed, the latest last. */
  closed = $state.raw<{ path: string; cursor?: Cursor }[]>([]);
  #copies?: Copies;

  all = $derived(this.panes.all.flatMap(({ tabs }) => tabs));
  /** The tab that the focused pane shows. */
  active = $derived(this.panes.focused.active);
  files = $derived(
    this.all.flatMap(({ file }) => file ?? []).filter((file, index, all) => all.indexOf(file) === index),
  );
  paths = $derived(this.files.map(({ path }) => path));
  unsaved = $derived(this.files.filter((file) => file.unsaved));

  /** Replaces all tabs with those that the open project had last time, and their unsaved text. */
  restore(revive: ViewReviver): void {
    const { panes, focused } = recallPanes(revive);
    this.panes.all = panes;
    this.select((panes[focused] ?? panes[0])?.active);
    this.closed = [];
    const copies = (this.#copies = project.isOpen ? new Copies(project.info.dir) : undefined);
    copies?.recover(async (copy) => copies === this.#copies && this.#recover(copy)).catch(notices.report);
    for (const file of this.files) void file.refresh();
  }

  async keepUnsaved(): Promise<void> {
    const copies = this.#copies;
    await copies?.match(() => (copies === this.#copies ? this.unsaved : undefined));
  }

  /**
   * Opens a file in the focused pane. With `quietly`, the focus stays where it is.
   * With `asText`, a Jupyter notebook shows its JSON.
   */
  async openFile(
    path: string,
    line?: number,
    { column = 1, quietly = false, asText = false } = {},
  ): Promise<void> {
    const tab = this.#tabFor(path);
    if (asText && tab.seat) tab.seat.asText = true;
    this.select(tab);
    if (!tab.file?.buffer) await tab.file?.refresh();
    if (line) tab.seat?.buffer?.goTo(line, column);
    // While the file was read, the user may have opened the quick input again.
    const movedOn = document.activeElement?.closest('[data-keeps-focus]');
    if (this.active === tab && !quietly && !movedOn) await this.focus();
  }

  /** Has the tabs of a file or folder follow it to its new path, with their unsaved edits. */
  moved(from: string, to: string): void {
    if (from === to) return;
    const renamed = (path = '') => (`${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : '');
    for (const file of this.files) if (renamed(file.path)) this.#rename(file, renamed(file.path));
    for (const tab of this.all) {
      const path = renamed(previewedPath(tab));
      if (path) this.#replace(tab, previewTab(path));
    }
  }

  openView<Props extends object>(view: View<Props>): void {
    const tab = viewTab(view);
    this.select(this.all.find(({ id }) => id === tab.id) ?? this.panes.focused.insert(tab));
  }

  /** Shows a tab, and makes its pane the focused one. */
  select(tab: Tab | undefined): void {
    this.panes.select(tab);
  }

  /** Selects a neighbour of the active tab, going round at the ends. */
  step(by: 1 | -1): void {
    this.select(this.panes.focused.neighbour(by));
  }

  async focus(): Promise<void> {
    await tick();
    const panel = document.getElementById(`${this.panes.focused.id}-panel`);
    if (this.active?.seat?.buffer?.view) this.active.seat.buffer.focus();
    else if (this.active?.seat?.cells || !panel?.contains(document.activeElement))
      (panel?.querySelector<HTMLElement>('[data-autofocus]') ?? panel)?.focus();
  }

  /** Closes a tab. If it is the last one of a file with unsaved edits, it asks what to do with them. */
  async close(tab: Tab): Promise<void> {
    const { file, seat } = tab;
    if (file?.unsaved && file.seats.all.length === 1 && !(await this.#mayClose(file))) return;
    if (file) this.closed = [...this.closed.slice(1 - maxClosed), { path: file.path, cursor: seat.cursor }];
    this.panes.remove(tab);
  }

  /** Stops at the first that the user keeps open. */
  async closeAll(list: Tab[]): Promise<void> {
    for (const tab of list) {
      await this.close(tab);
      if (this.all.includes(tab)) break;
    }
    await this.focus();
  }

  async reopenClosed(): Promise<void> {
    const last = this.closed.at(-1);
    if (!last) return;
    this.closed = this.closed.filter(({ path }) => path !== last.path);
    await this.openFile(last.path, last.cursor?.line, { column: last.cursor?.column });
  }

  /** Resolves with whether all were saved. If one was not, its tab is brought up to show why. */
  async save(files: OpenFile[]): Promise<boolean> {
    await Promise.all(files.map((file) => file.save()));
    const left = files.find((file) => file.unsaved);
    if (left) this.select(this.all.find(({ seat }) => seat === left.seats.current));
    return !left;
  }

  /** Reads the open files again that a "files" push covers. */
  refresh(changed: string[]): void {
    const restyled = changed.some((path) => baseName(path) === '.editorconfig');
    const covers = coveredBy(changed);
    for (const file of this.files)
      if (restyled || covers(file.path) || covers(file.realPath)) void file.refresh();
  }

  #tabFor(path: string): Tab {
    const pane = this.panes.focused;
    const file = this.files.find((each) => each.path === path) ?? new OpenFile(path);
    return pane.tabs.find((tab) => tab.file === file) ?? pane.insert(fileTab(file, file.seats.add()));
  }

  async #recover(copy: UnsavedCopy): Promise<boolean> {
    await (this.files.find(({ path }) => path === copy.path) ?? this.#tabFor(copy.path).file)?.recover(copy);
    return true;
  }

  #rename(file: OpenFile, path: string): void {
    const replaced = this.files.find((each) => each.path === path);
    // Neither file's edits may be lost: this one stays as a deleted file, and the other meets a conflict.
    if (replaced?.unsaved) return;
    for (const tab of this.all) if (replaced && tab.file === replaced) this.panes.remove(tab);
    const moved = file.movedTo(path);
    for (const tab of this.all) {
      const seat = tab.file === file && moved.seats.all[file.seats.all.indexOf(tab.seat)];
      if (seat) this.#replace(tab, fileTab(moved, seat));
    }
  }

  #replace(old: Tab, tab: Tab): void {
    if (this.all.some(({ id, view }) => view && id === tab.id)) this.panes.remove(old);
    else this.panes.of(old)?.replace(old, tab);
  }

  async #mayClose(file: OpenFile): Promise<boolean> {
    const [discard, save] = [t('Discard'), t('Save')];
    const choice = await confirmation.ask({
      title: t('Save your changes to {name}?', { name: baseName(file.path) }),
      detail: t('They are lost if you close the tab without saving.'),
      choices: [discard, save],
    });
    return choice === save ? this.save([file]) : choice === discard;
  }
}

export const tabs = new Tabs();
