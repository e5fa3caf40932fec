import { readClipboard, writeClipboard } from '$lib/clipboard';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { editableCode, editorAround, type Editable } from './editable';
import { fieldOf } from './field';
import { lastFocused } from './focus';
import { tabs } from './tabs.svelte';

function focusedText(): Editable | undefined {
  const view = editorAround(lastFocused());
  return fieldOf(lastFocused()) ?? (view && editableCode(view));
}

function focusedOrOpenText(): Editable | undefined {
  const view = tabs.active?.file?.buffer?.view;
  return focusedText() ?? (view && editableCode(view));
}

/** The cells of a Jupyter notebook share their file's history. */
function history(): Pick<Editable, 'canUndo' | 'canRedo' | 'undo' | 'redo'> | undefined {
  const elsewhere = lastFocused()?.closest('[data-cell]') ? undefined : focusedText();
  return elsewhere ?? tabs.active?.seat?.cells ?? focusedOrOpenText();
}

function selected(): string {
  return focusedText()?.selected ?? getSelection()?.toString() ?? '';
}

async function cut(): Promise<void> {
  const text = focusedText();
  await writeClipboard(selected());
  text?.replaceSelection('');
}

async function paste(): Promise<void> {
  const text = focusedText();
  const pasted = await readClipboard();
  if (pasted) text?.replaceSelection(pasted);
}

const list: Command[] = [
  {
    id: 'edit.undo',
    title: t('Undo'),
    group: 'history',
    shortcut: 'Mod+KeyZ',
    enabled: () => history()?.canUndo ?? false,
    run: () => history()?.undo(),
  },
  {
    id: 'edit.redo',
    title: t('Redo'),
    group: 'history',
    shortcut: 'Mod+Shift+KeyZ',
    enabled: () => history()?.canRedo ?? false,
    run: () => history()?.redo(),
  },
  {
    id: 'edit.cut',
    title: t('Cut'),
    group: 'selection',
    shortcut: 'Mod+KeyX',
    enabled: () => focusedText()?.writable === true && selected() !== '',
    run: cut,
  },
  {
    id: 'edit.copy',
    title: t('Copy'),
    group: 'selection',
    shortcut: 'Mod+KeyC',
    enabled: () => selected() !== '',
    run: () => writeClipboard(selected()),
  },
  {
    id: 'edit.paste',
    title: t('Paste'),
    group: 'selection',
    shortcut: 'Mod+KeyV',
    enabled: () => focusedText()?.writable ?? false,
    run: paste,
  },
  {
    id: 'edit.selectAll',
    title: t('Select All'),
    group: 'selection',
    shortcut: 'Mod+KeyA',
    enabled: () => focusedOrOpenText() !== undefined,
    run: () => focusedOrOpenText()?.selectAll(),
  },
];

/** The commands that work on whichever text had the focus. */
export const textCommands = list.map((command) => ({ ...command, handledByField: true }));
