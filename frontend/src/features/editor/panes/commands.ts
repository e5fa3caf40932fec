import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { tabs, type Tab } from '../tabs.svelte';
import { maxPanes } from './pane.svelte';
import { walkRecent } from './walk';

const { panes } = tabs;

function onTab(change: (tab: Tab) => unknown, enabled: (tab: Tab) => boolean = () => true) {
  return {
    enabled: () => tabs.active !== undefined && enabled(tabs.active),
    run: async () => {
      if (tabs.active) await change(tabs.active);
      await tabs.focus();
    },
  };
}

const hasNeighbours = () => panes.focused.tabs.length > 1;

export function canSplit(tab: Tab): boolean {
  return tab.file !== undefined || (panes.of(tab)?.tabs.length ?? 0) > 1;
}

function shift(tab: Tab, by: 1 | -1): void {
  const index = panes.focused.tabs.indexOf(tab);
  panes.move(tab, panes.focused, by > 0 ? index + 2 : Math.max(index - 1, 0));
}

/** Goes through the tabs of all panes, from left to right or back. */
function across(by: 1 | -1) {
  return onTab((tab) => tabs.select(tabs.all.at((tabs.all.indexOf(tab) + by) % tabs.all.length)));
}

function byUse(by: 1 | -1) {
  return onTab(() => {
    walkRecent(panes.focused, by);
    tabs.select(tabs.active);
  }, hasNeighbours);
}

/** As in VS Code, the number after the last pane's makes a new one. */
function focusPane(number: number): Command {
  const last = () => panes.all.at(-1)?.active;
  return {
    id: `pane.focus${number}`,
    title: t('Focus Pane {number}', { number }),
    shortcut: `Mod+Digit${number}`,
    ...onTab(() => {
      const [pane, tab] = [panes.all[number - 1], last()];
      if (pane || !tab || !canSplit(tab)) tabs.select(pane?.active ?? tab);
      else panes.split(tab);
    }),
  };
}

const inViewMenu = { menu: 'View', submenu: t('menu|Editor'), group: 'tabs' } as const;

export const paneCommands: Command[] = [
  { id: 'tab.recent', title: t('Last Used Tab'), shortcut: 'Ctrl+Tab', ...inViewMenu, ...byUse(1) },
  { id: 'tab.leastRecent', title: t('Least Recently Used Tab'), shortcut: 'Ctrl+Shift+Tab', ...byUse(-1) },
  {
    id: 'tab.next',
    title: t('Next Tab'),
    browserShortcut: 'Alt+PageDown',
    ...inViewMenu,
    ...onTab(() => tabs.step(1), hasNeighbours),
  },
  {
    id: 'tab.previous',
    title: t('Previous Tab'),
    browserShortcut: 'Alt+PageUp',
    ...inViewMenu,
    ...onTab(() => tabs.step(-1), hasNeighbours),
  },
  { id: 'tab.nextOfAll', title: t('Next Tab in Any Pane'), shortcut: 'Mod+PageDown', ...across(1) },
  { id: 'tab.previousOfAll', title: t('Previous Tab in Any Pane'), shortcut: 'Mod+PageUp', ...across(-1) },
  {
    id: 'pane.split',
    title: t('Split Editor'),
    shortcut: 'Mod+Backslash',
    ...inViewMenu,
    ...onTab((tab) => panes.split(tab), canSplit),
  },
  ...Array.from({ length: maxPanes }, (_, index) => focusPane(index + 1)),
  {
    id: 'tab.toNextPane',
    title: t('Move Tab to Next Pane'),
    shortcut: 'Mod+Alt+ArrowRight',
    ...inViewMenu,
    ...onTab(
      (tab) => panes.move(tab, panes.beside(1) ?? panes.add()),
      () => panes.beside(1) !== undefined || (hasNeighbours() && !panes.full),
    ),
  },
  {
    id: 'tab.toPreviousPane',
    title: t('Move Tab to Previous Pane'),
    shortcut: 'Mod+Alt+ArrowLeft',
    ...inViewMenu,
    ...onTab(
      (tab) => panes.move(tab, panes.beside(-1) ?? panes.focused),
      () => panes.beside(-1) !== undefined,
    ),
  },
  {
    id: 'tab.moveLeft',
    title: t('Move Tab Left'),
    shortcut: 'Mod+Shift+PageUp',
    ...onTab((tab) => shift(tab, -1), hasNeighbours),
  },
  {
    id: 'tab.moveRight',
    title: t('Move Tab Right'),
    shortcut: 'Mod+Shift+PageDown',
    ...onTab((tab) => shift(tab, 1), hasNeighbours),
  },
  {
    id: 'tab.closeOthers',
    title: t('Close Other Tabs'),
    ...onTab((tab) => tabs.closeAll(panes.focused.tabs.filter((each) => each !== tab)), hasNeighbours),
  },
  { id: 'tab.closeAll', title: t('Close All Tabs'), ...onTab(() => tabs.closeAll(tabs.all)) },
];
