import type { Tab } from '../tab';

export const maxPanes = 3;

let made = 0;

/** A row of tabs, one of which is shown. */
export class EditorPane {
  readonly id = `editor-pane-${++made}`;
  tabs = $state.raw<Tab[]>([]);
  active = $state.raw<Tab>();
  /** Its part of the editor's width, in percent. */
  share = $state(100);
  /** The tabs that have been shown, the latest first. */
  #shown: Tab[] = [];

  /** All its tabs, the last used first. */
  get recent(): Tab[] {
    return [this.active ?? [], this.#shown, this.tabs]
      .flat()
      .filter((tab, index, all) => all.indexOf(tab) === index && this.tabs.includes(tab));
  }

  /** `earlier` is the order of use that the other tabs are left in. */
  show(tab: Tab | undefined, earlier = this.recent): void {
    this.#shown = earlier;
    this.active = tab;
  }

  find(id: string): Tab | undefined {
    return this.tabs.find((tab) => tab.id === id);
  }

  /** By default, after the active tab. */
  insert(tab: Tab, index = this.active ? this.tabs.indexOf(this.active) + 1 : 0): Tab {
    this.tabs = this.tabs.toSpliced(index, 0, tab);
    this.active ??= tab;
    return tab;
  }

  remove(tab: Tab): void {
    this.tabs = this.tabs.filter((each) => each !== tab);
    this.show(this.recent[0]);
  }

  replace(old: Tab, tab: Tab): void {
    this.tabs = this.tabs.map((each) => (each === old ? tab : each));
    this.#shown = this.#shown.map((each) => (each === old ? tab : each));
    if (this.active === old) this.active = tab;
  }

  /** The neighbour of the active tab, going round at the ends. */
  neighbour(by: 1 | -1): Tab | undefined {
    return this.active && this.tabs.at((this.tabs.indexOf(this.active) + by) % this.tabs.length);
  }
}
