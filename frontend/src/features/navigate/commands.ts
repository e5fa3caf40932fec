import { tabs } from '$features/editor/tabs.svelte';
import { project } from '$features/project/project.svelte';
import { inMenu } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { fileMode } from './files';
import { history } from './history.svelte';
import { lineMode } from './lines';
import { paletteMode } from './palette';
import { quick } from './quick.svelte';
import { fileSymbolMode, projectSymbolMode } from './symbols';

const onMac = navigator.userAgent.includes('Macintosh');
const onLinux = navigator.userAgent.includes('Linux');

const hasText = (): boolean => tabs.active?.file?.buffer !== undefined;
// A shell moves by words with these keys.
const outsideTerminal = (): boolean => !document.activeElement?.closest('.xterm');

/** Keys that VS Code has for a command besides the one shown. They give way to any other use. */
export const secondShortcuts: Record<string, string> = {
  'navigate.commands': 'F1',
  ...(onLinux && { 'navigate.back': 'Ctrl+Alt+Minus', 'navigate.forward': 'Ctrl+Shift+Minus' }),
};

export const navigateCommands = inMenu('Go', [
  {
    id: 'navigate.back',
    title: t('go|Back'),
    group: 'history',
    shortcut: onMac ? 'Ctrl+Minus' : 'Alt+ArrowLeft',
    when: outsideTerminal,
    enabled: () => history.canGo(-1),
    run: () => history.go(-1),
  },
  {
    id: 'navigate.forward',
    title: t('go|Forward'),
    group: 'history',
    shortcut: onMac ? 'Ctrl+Shift+Minus' : 'Alt+ArrowRight',
    when: outsideTerminal,
    enabled: () => history.canGo(1),
    run: () => history.go(1),
  },
  {
    id: 'navigate.commands',
    title: t('Command Palette…'),
    group: 'quick',
    shortcut: 'Mod+Shift+KeyP',
    run: () => quick.open(paletteMode),
  },
  {
    id: 'navigate.file',
    title: t('Go to File…'),
    group: 'quick',
    shortcut: 'Mod+KeyP',
    run: () => quick.open(fileMode),
  },
  {
    id: 'navigate.symbol',
    title: t('Go to Symbol in File…'),
    group: 'quick',
    shortcut: 'Mod+Shift+KeyO',
    enabled: hasText,
    run: () => quick.open(fileSymbolMode),
  },
  {
    id: 'navigate.projectSymbol',
    title: t('Go to Symbol in Project…'),
    group: 'quick',
    shortcut: 'Mod+KeyT',
    browserShortcut: 'Alt+KeyT',
    enabled: () => project.isOpen,
    run: () => quick.open(projectSymbolMode),
  },
  {
    id: 'edit.goToLine',
    title: t('Go to Line…'),
    group: 'quick',
    shortcut: 'Ctrl+KeyG',
    enabled: hasText,
    run: () => quick.open(lineMode),
  },
]);
