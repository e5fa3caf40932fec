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
    const index = this.tabs.indexOf(tab);
    if (tab === this.active) this.active = this.tabs[index + 1] ?? this.tabs[index - 1];
    this.tabs = this.tabs.filter((each) => each !== tab);
  }

  replace(old: Tab, tab: Tab): void {
    this.tabs = this.tabs.map((each) => (each === old ? tab : each));
    if (this.active === old) this.active = tab;
  }

  /** The neighbour of the active tab, going round at the ends. */
  neighbour(by: 1 | -1): Tab | undefined {
    return this.active && this.tabs.at((this.tabs.indexOf(this.active) + by) % this.tabs.length);
  }
}
