import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import type { OpenFile } from '../file.svelte';
import { tabs } from '../tabs.svelte';
import { encodingDialog } from './dialog.svelte';
import { convertedIndents, type Indentation } from './indentation';

function onFile(run: (file: OpenFile) => unknown, checked?: (file: OpenFile) => boolean) {
  const file = () => (tabs.active?.file?.buffer ? tabs.active.file : undefined);
  const using =
    <Result>(work: (file: OpenFile) => Result) =>
    () => {
      const open = file();
      return open !== undefined && work(open);
    };
  return { enabled: () => file() !== undefined, run: using(run), checked: checked && using(checked) };
}

function indent({ form }: OpenFile, change: Partial<Indentation>): void {
  const { tabs, size } = { ...form.indentation, ...change };
  form.chosenIndentation = { tabs, size, tabWidth: size };
}

function convert(file: OpenFile, tabs: boolean): void {
  const { buffer, form } = file;
  buffer?.edit({ changes: convertedIndents(buffer.text, form.indentation.size, tabs) });
  indent(file, { tabs });
}

export const indentCommands: Command[] = [
  ...[false, true].map((tabs) => ({
    id: tabs ? 'indent.tabs' : 'indent.spaces',
    title: tabs ? t('Indent Using Tabs') : t('Indent Using Spaces'),
    group: 'kind',
    ...onFile(
      (file) => indent(file, { tabs }),
      ({ form }) => form.indentation.tabs === tabs,
    ),
  })),
  ...[2, 3, 4, 8].map((size) => ({
    id: `indent.size${size}`,
    title: t('Indent Size: {size}', { size }),
    group: 'size',
    ...onFile(
      (file) => indent(file, { size }),
      ({ form }) => form.indentation.size === size,
    ),
  })),
  ...[false, true].map((tabs) => ({
    id: tabs ? 'indent.toTabs' : 'indent.toSpaces',
    title: tabs ? t('Convert Indentation to Tabs') : t('Convert Indentation to Spaces'),
    group: 'convert',
    ...onFile((file) => convert(file, tabs)),
  })),
];

export const lineEndCommands: Command[] = ['LF', 'CRLF'].map((lineEnding) => ({
  id: `file.lineEnds${lineEnding}`,
  title: t('Line Ends: {kind}', { kind: lineEnding }),
  ...onFile(
    ({ form }) => (form.wanted = { ...form.wanted, lineEnding }),
    ({ form }) => form.lineEnding === lineEnding,
  ),
}));

export const formCommands: Command[] = [
  ...indentCommands,
  ...lineEndCommands,
  {
    id: 'file.encoding',
    title: t('Reopen or Save with Encoding…'),
    ...onFile((file) => (encodingDialog.file = file)),
  },
  {
    id: 'editor.wordWrap',
    title: t('Word Wrap'),
    menu: 'View',
    submenu: t('menu|Editor'),
    group: 'tabs',
    shortcut: 'Alt+KeyZ',
    ...onFile(
      ({ form }) => (form.chosenWrap = !form.wrap),
      ({ form }) => form.wrap,
    ),
  },
];
