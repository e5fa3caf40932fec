import { toggleComment } from '@codemirror/commands';
import { gotoLine, openSearchPanel } from '@codemirror/search';
import type { Command as EditorCommand } from '@codemirror/view';
import { commands, inMenu, type Command } from '$lib/commands.svelte';
import { keepFieldHistories } from './field';
import { followFocus } from './focus';
import { tabs } from './tabs.svelte';
import { textCommands } from './textCommands';

const fileCommands: Command[] = [
  {
    id: 'file.save',
    title: 'Save',
    group: 'save',
    shortcut: 'Mod+KeyS',
    enabled: () => tabs.active?.file?.buffer !== undefined,
    run: () => tabs.active?.file?.save(),
  },
  {
    id: 'file.saveAll',
    title: 'Save All',
    group: 'save',
    shortcut: 'Mod+Alt+KeyS',
    enabled: () => tabs.unsaved.length > 0,
    run: () => tabs.save(tabs.unsaved),
  },
  {
    id: 'tab.close',
    title: 'Close Tab',
    group: 'close',
    shortcut: 'Mod+KeyW',
    browserShortcut: 'Alt+KeyW',
    enabled: () => tabs.active !== undefined,
    run: async () => {
      if (tabs.active) await tabs.close(tabs.active);
      await tabs.focus();
    },
  },
];

function inEditor(command: EditorCommand) {
  const buffer = () => tabs.active?.file?.buffer;
  return { enabled: () => buffer() !== undefined, run: () => buffer()?.run(command) };
}

const editCommands: Command[] = [
  ...textCommands,
  {
    id: 'edit.find',
    title: 'Find and Replace',
    group: 'find',
    shortcut: 'Mod+KeyF',
    ...inEditor(openSearchPanel),
  },
  { id: 'edit.goToLine', title: 'Go to Line…', group: 'find', shortcut: 'Ctrl+KeyG', ...inEditor(gotoLine) },
  {
    id: 'edit.comment',
    title: 'Toggle Comment',
    shortcut: 'Mod+Slash',
    handledByField: true,
    ...inEditor(toggleComment),
  },
];

function stepping(by: 1 | -1) {
  return {
    group: 'tabs',
    enabled: () => tabs.all.length > 1,
    run: () => {
      tabs.step(by);
      return tabs.focus();
    },
  };
}

const viewCommands: Command[] = [
  {
    id: 'tab.next',
    title: 'Next Tab',
    shortcut: 'Ctrl+Tab',
    browserShortcut: 'Alt+PageDown',
    ...stepping(1),
  },
  {
    id: 'tab.previous',
    title: 'Previous Tab',
    shortcut: 'Ctrl+Shift+Tab',
    browserShortcut: 'Alt+PageUp',
    ...stepping(-1),
  },
];

export function registerEditorCommands(): void {
  followFocus();
  keepFieldHistories();
  commands.register(
    ...inMenu('File', fileCommands),
    ...inMenu('Edit', editCommands),
    ...inMenu('View', viewCommands),
  );
}
