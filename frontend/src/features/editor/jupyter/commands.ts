import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { tabs } from '../tabs.svelte';
import { isNotebook } from './name';
import type { Notebook } from './notebook.svelte';

export const typeNames = {
  code: t('cell type|Code'),
  markdown: t('cell type|Markdown'),
  raw: t('cell type|Raw'),
};

const shown = () => tabs.active?.seat?.cells;
export const inNotebook = () =>
  tabs.active?.seat?.buffer !== undefined && isNotebook(tabs.active.file?.path ?? '');
/** Plain keys are commands only while a cell itself has the focus, and not its source. */
const onCell = () => document.activeElement?.matches('[data-cell]') ?? false;

/** Shows the JSON of the notebook in the active tab, if that shows cells. */
export async function showJson(): Promise<void> {
  const seat = tabs.active?.seat;
  if (!seat?.cells) return;
  seat.asText = true;
  const { line = 1, column } = seat.cursor ?? {};
  seat.buffer?.goTo(line, column);
  await tabs.focus();
}

export function toggleJson(): Promise<void> {
  const seat = tabs.active?.seat;
  if (!seat?.asText) return showJson();
  seat.asText = false;
  return tabs.focus();
}

type Row = [id: string, title: string, shortcut: string, run: (notebook: Notebook) => void];

function cellCommand([id, title, shortcut, run]: Row): Command {
  return {
    id: `jupyter.${id}`,
    title,
    shortcut: shortcut || undefined,
    when: onCell,
    enabled: () => shown() !== undefined,
    run: () => {
      const notebook = shown();
      if (notebook) run(notebook);
    },
  };
}

const edits: Row[] = [
  ['edit', t('Edit Cell'), 'Enter', (cells) => cells.show(cells.index, 'source')],
  ['addAbove', t('Add Code Cell Above'), 'KeyA', (cells) => cells.insert('code', cells.index, 'cell')],
  ['addBelow', t('Add Code Cell Below'), 'KeyB', (cells) => cells.insert('code', cells.index + 1, 'cell')],
  ['addMarkdown', t('Add Markdown Cell'), '', (cells) => cells.insert('markdown')],
  ['delete', t('Delete Cell'), 'Delete', (cells) => cells.remove()],
  ['moveUp', t('Move Cell Up'), 'Alt+ArrowUp', (cells) => cells.move(-1)],
  ['moveDown', t('Move Cell Down'), 'Alt+ArrowDown', (cells) => cells.move(1)],
  ['toCode', t('Change Cell to Code'), 'KeyY', (cells) => cells.retype('code')],
  ['toMarkdown', t('Change Cell to Markdown'), 'KeyM', (cells) => cells.retype('markdown')],
  ['toRaw', t('Change Cell to Raw'), 'KeyR', (cells) => cells.retype('raw')],
];

export const jupyterCommands: Command[] = [
  ...edits.map((row): Command => ({
    ...cellCommand(row),
    menu: 'Edit',
    group: 'code',
    submenu: t('menu|Jupyter Cells'),
  })),
  {
    id: 'jupyter.toggle',
    title: t('Toggle Jupyter Cells and JSON'),
    menu: 'View',
    submenu: t('menu|Editor'),
    group: 'tabs',
    enabled: inNotebook,
    run: toggleJson,
  },
];
