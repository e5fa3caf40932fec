import { fileTab, type Tab } from '../tab';
import { EditorPane, maxPanes } from './pane.svelte';

/** The panes side by side, and which tab is in which. Only a lone pane is ever empty. */
export class Panes {
  all = $state.raw([new EditorPane()]);
  #focused = $state.raw<EditorPane>();

  get focused(): EditorPane {
    return this.all.find((pane) => pane === this.#focused) ?? (this.all[0] as EditorPane);
  }

  get full(): boolean {
    return this.all.length >= maxPanes;
  }

  of(tab: Tab): EditorPane | undefined {
    return this.all.find(({ tabs }) => tabs.includes(tab));
  }

  /** The pane to the left or right of the focused one. */
  beside(by: 1 | -1): EditorPane | undefined {
    return this.all[this.all.indexOf(this.focused) + by];
  }

  select(tab: Tab | undefined): void {
    const pane = tab && this.of(tab);
    if (!pane) return;
    pane.show(tab);
    this.#focused = pane;
    tab.file?.seats.use(tab.seat);
  }

  /** Adds a pane, which the caller must give a tab. With no room for one, it returns a neighbour. */
  add(after = this.focused): EditorPane {
    const index = this.all.indexOf(after);
    if (this.full) return this.all[index + 1] ?? this.all[index - 1] ?? after;
    const pane = new EditorPane();
    this.#layOut(this.all.toSpliced(index + 1, 0, pane));
    return pane;
  }

  /** Shows a tab's file in another pane too. A view moves there. */
  split(tab: Tab): void {
    const pane = this.add(this.of(tab));
    if (tab.file) this.select(pane.find(tab.id) ?? pane.insert(fileTab(tab.file, tab.file.seats.add())));
    else this.move(tab, pane);
  }

  /** Puts a tab before the one at `index`, or by default after the pane's active tab. */
  move(tab: Tab, to: EditorPane, index?: number): void {
    const from = this.of(tab);
    if (!from || (from === to && index === undefined)) return this.select(tab);
    const twin = from === to ? undefined : to.find(tab.id);
    if (twin) {
      this.remove(tab);
      return this.select(twin);
    }
    const passed = from === to && index !== undefined && from.tabs.indexOf(tab) < index;
    from.remove(tab);
    to.insert(tab, passed ? index - 1 : index);
    this.select(tab);
    this.#dropIfEmpty(from);
  }

  remove(tab: Tab): void {
    const pane = this.of(tab);
    if (!pane) return;
    const next =
      pane === this.focused && pane.tabs.length === 1 ? (this.beside(-1) ?? this.beside(1)) : undefined;
    pane.remove(tab);
    tab.file?.seats.remove(tab.seat);
    this.select((next ?? this.focused).active);
    this.#dropIfEmpty(pane);
  }

  #dropIfEmpty(pane: EditorPane): void {
    if (pane.tabs.length === 0 && this.all.length > 1) this.#layOut(this.all.filter((each) => each !== pane));
  }

  #layOut(all: EditorPane[]): void {
    for (const pane of all) pane.share = 100 / all.length;
    this.all = all;
  }
}
