import { addText } from '$features/composer/add';
import { project } from '$features/project/project.svelte';
import { showBottomView } from '$features/workbench/bottomViews';
import { layout } from '$features/workbench/layout.svelte';
import { readClipboard, writeClipboard } from '$lib/clipboard';
import { inMenu, type Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { paste } from './paste';
import { terminalHasFocus, terminals } from './terminals.svelte';

const isShown = (): boolean => project.isOpen && layout.shows('terminal');
const hasScreen = (): boolean => isShown() && terminals.screen !== undefined;
const takesInput = (): boolean =>
  hasScreen() && terminals.active?.state === 'running' && !terminals.active.job;

async function sendToAgent(): Promise<void> {
  const text = terminals.screen?.excerpt();
  if (!text) throw new Error(t('This terminal has no output to send.'));
  // Not translated: the model reads it.
  await addText(`Terminal: ${terminals.active?.title ?? ''}`, text);
}

function stepping(by: 1 | -1) {
  return {
    group: 'tabs',
    when: terminalHasFocus,
    enabled: () => terminals.all.length > 1,
    run: () => {
      terminals.step(by);
      return showBottomView('terminal');
    },
  };
}

const menuCommands: Command[] = [
  {
    id: 'terminal.new',
    title: t('New Terminal'),
    group: 'open',
    shortcut: 'Ctrl+Shift+Backquote',
    enabled: () => project.isOpen,
    run: () => terminals.open(),
  },
  {
    id: 'terminal.toggle',
    title: t('Toggle Terminal'),
    group: 'open',
    shortcut: 'Ctrl+Backquote',
    enabled: () => project.isOpen,
    run: () => (terminalHasFocus() ? terminals.hide() : showBottomView('terminal')),
  },
  {
    id: 'terminal.next',
    title: t('Next Terminal'),
    shortcut: 'Mod+PageDown',
    browserShortcut: 'Alt+PageDown',
    ...stepping(1),
  },
  {
    id: 'terminal.previous',
    title: t('Previous Terminal'),
    shortcut: 'Mod+PageUp',
    browserShortcut: 'Alt+PageUp',
    ...stepping(-1),
  },
  {
    id: 'terminal.sendToAgent',
    title: t('Send Terminal Output to the Agent'),
    group: 'output',
    shortcut: 'Mod+Alt+KeyA',
    when: terminalHasFocus,
    enabled: hasScreen,
    run: sendToAgent,
  },
  {
    id: 'terminal.openLastLink',
    title: t('Open the Terminal’s Last Link'),
    group: 'output',
    shortcut: 'Mod+Shift+KeyO',
    when: terminalHasFocus,
    enabled: hasScreen,
    run: () => terminals.screen?.openLastLink(),
  },
  {
    id: 'terminal.clear',
    title: t('Clear Terminal'),
    group: 'end',
    shortcut: 'Mod+Shift+KeyK',
    when: terminalHasFocus,
    enabled: hasScreen,
    run: () => terminals.screen?.terminal.clear(),
  },
  {
    id: 'terminal.kill',
    title: t('Kill Terminal'),
    group: 'end',
    enabled: () => isShown() && terminals.active !== undefined,
    run: () => terminals.active && terminals.end(terminals.active),
  },
];

const textCommands: Command[] = [
  {
    id: 'terminal.copy',
    title: t('Copy from the Terminal'),
    shortcut: 'Mod+Shift+KeyC',
    enabled: () => hasScreen() && terminals.hasSelection,
    run: () => writeClipboard(terminals.screen?.terminal.getSelection() ?? ''),
  },
  {
    id: 'terminal.paste',
    title: t('Paste into the Terminal'),
    shortcut: 'Mod+Shift+KeyV',
    enabled: takesInput,
    run: async () => terminals.screen && paste(terminals.screen.terminal, await readClipboard()),
  },
  {
    id: 'terminal.selectAll',
    title: t('Select All in the Terminal'),
    shortcut: 'Mod+Shift+KeyA',
    enabled: hasScreen,
    run: () => terminals.screen?.terminal.selectAll(),
  },
];

export const terminalCommands: Command[] = [
  ...inMenu('Terminal', menuCommands),
  ...textCommands.map((command) => ({ ...command, when: terminalHasFocus })),
];
