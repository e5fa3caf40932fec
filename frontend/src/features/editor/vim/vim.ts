import { Prec, type Extension } from '@codemirror/state';
import { EditorView, ViewPlugin } from '@codemirror/view';
import { getCM, Vim, vim } from '@replit/codemirror-vim';
import { commands } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import { tabs, type Tab } from '../tabs.svelte';
import { vimKeys } from './vimKeys.svelte';

/** `rest` is what follows the command's name, such as "!". */
function ex(name: string, short: string, run: (tab: Tab, rest: string) => unknown): void {
  Vim.defineEx(name, short, (_, { argString = '' }) => {
    const tab = tabs.active;
    // Afterwards, since it may take away the editor that Vim is still working in.
    if (tab)
      Promise.resolve()
        .then(() => run(tab, argString.trim()))
        .catch(notices.report);
  });
}

async function quit(tab: Tab, rest = ''): Promise<void> {
  if (rest === '!') tabs.panes.remove(tab);
  else await tabs.close(tab);
  await tabs.focus();
}

async function saveAndQuit(tab: Tab): Promise<void> {
  if (await tab.file?.save()) await quit(tab);
}

ex('write', 'w', ({ file }, rest) => {
  if (rest === '') return file?.save();
  if (rest === '!') return file?.overwrite();
  throw new Error(t(':w takes no file name here. It saves the file under its own.'));
});
ex('wall', 'wa', () => tabs.save(tabs.unsaved));
ex('quit', 'q', quit);
ex('qall', 'qa', () => tabs.closeAll(tabs.all));
ex('wq', 'wq', saveAndQuit);
ex('xit', 'x', saveAndQuit);
ex('edit', 'e', ({ file }, rest) => {
  if (rest === '!') return file?.reopen(file.form.readAs);
  return rest ? tabs.openFile(rest) : file?.refresh();
});
ex('vsplit', 'vs', () => commands.run('pane.split'));

const commandKeys = {
  gt: 'tab.next',
  gT: 'tab.previous',
  gd: 'language.definition',
  zc: 'edit.fold',
  zo: 'edit.unfold',
  zM: 'edit.foldAll',
  zR: 'edit.unfoldAll',
};
for (const [keys, id] of Object.entries(commandKeys)) {
  Vim.defineAction(id, () => queueMicrotask(() => void commands.run(id)));
  Vim.mapCommand(keys, 'action', id, {}, { context: 'normal' });
}
Vim.map('ZZ', ':wq<CR>', 'normal');

// Vim has other keys for these, and the window has not.
for (const keys of ['<C-p>', '<C-n>', '<C-q>']) (Vim.unmap as (keys: string) => void)(keys);

const showMode = ViewPlugin.define(
  (view) => {
    let mode = 'normal';
    const show = (): void => queueMicrotask(() => (vimKeys.mode = mode));
    getCM(view)?.on('vim-mode-change', (change: { mode: string; subMode?: string }) => {
      mode = change.subMode || change.mode;
      show();
    });
    return { show };
  },
  {
    eventObservers: {
      focus() {
        this.show();
      },
    },
  },
);

const theme = EditorView.theme({
  '&.cm-focused .cm-fat-cursor': {
    background: 'var(--color-accent)',
    color: 'var(--color-on-accent) !important',
  },
  '&.cm-editor:not(.cm-focused) .cm-fat-cursor': { outlineColor: 'var(--color-accent)' },
  '.cm-vim-panel': { padding: '2px 12px', fontFamily: 'var(--font-mono)' },
  '.cm-vim-panel input': { color: 'inherit', outline: 'none' },
  '.cm-vim-message': { color: 'var(--color-ink) !important' },
});

/** It goes before the window's shortcuts, which get the keys that Vim does not use. */
export const vimExtension: Extension = [Prec.highest([vim(), theme]), showMode];
