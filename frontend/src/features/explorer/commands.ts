import { addPaths } from '$features/composer/add';
import { tabs } from '$features/editor/tabs.svelte';
import { project } from '$features/project/project.svelte';
import { terminals } from '$features/terminal/terminals.svelte';
import { showSideView } from '$features/workbench/sideViews';
import { backend } from '$lib/backend';
import { writeClipboard } from '$lib/clipboard';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { root } from '$lib/paths';
import { shown, type ExplorerState } from './explorer.svelte';

type Use<Result> = (explorer: ExplorerState) => Result;

const onMac = navigator.userAgent.includes('Macintosh');
const treeHasFocus = (): boolean => document.activeElement?.matches('[data-explorer]') ?? false;
const hasSelection: Use<boolean> = ({ paths }) => paths.length > 0;
const pathsOrRoot: Use<string[]> = ({ paths }) => (paths.length > 0 ? paths : [root]);

/** The active tab's file, if it is in the project. */
export function activeEntry(): string | undefined {
  const path = tabs.active?.file?.path;
  return path && !/^([A-Za-z]:)?\//.test(path) ? path : undefined;
}

function absolute(path: string): string {
  const { dir } = project.info;
  const separator = dir.startsWith('/') ? '/' : '\\';
  return path === root ? dir : [dir.replace(/[\\/]$/, ''), ...path.split('/')].join(separator);
}

function acting(run: Use<unknown>, enabled: Use<boolean> = () => true) {
  return {
    enabled: () => project.isOpen && shown.explorer !== undefined && enabled(shown.explorer),
    run: () => shown.explorer && run(shown.explorer),
  };
}

/** A command on the selected entries, whose keys hold in the tree. */
function inTree(
  id: string,
  title: string,
  shortcut: string,
  run: Use<unknown>,
  enabled = hasSelection,
): Command {
  return { id: `explorer.${id}`, title, shortcut, when: treeHasFocus, ...acting(run, enabled) };
}

async function revealActive(explorer: ExplorerState): Promise<void> {
  await showSideView('explorer');
  await explorer.show([activeEntry() ?? root]);
}

function deselect(explorer: ExplorerState): void {
  if (explorer.clipboard?.cut) explorer.clipboard = undefined;
  else explorer.selection.set();
}

const always = () => true;
const take = (cut: boolean) => (explorer: ExplorerState) =>
  (explorer.clipboard = { paths: explorer.paths, cut });
const copyPaths = (form: (path: string) => string) => (explorer: ExplorerState) =>
  writeClipboard(pathsOrRoot(explorer).map(form).join('\n'));

export const explorerCommands: Command[] = [
  {
    id: 'file.new',
    title: t('New File…'),
    menu: 'File',
    group: 'new',
    shortcut: 'Mod+KeyN',
    browserShortcut: 'Alt+KeyN',
    ...acting((it) => it.begin('file')),
  },
  {
    id: 'folder.new',
    title: t('New Folder…'),
    menu: 'File',
    group: 'new',
    ...acting((it) => it.begin('folder')),
  },
  {
    id: 'explorer.reveal',
    title: t('Reveal the Active File in the Explorer'),
    ...acting(revealActive, () => activeEntry() !== undefined),
  },
  {
    id: 'explorer.openTerminal',
    title: t('Open a Terminal Here'),
    ...acting((it) => terminals.open(it.selection.folder)),
  },
  inTree(
    'rename',
    t('Rename File…'),
    'F2',
    (it) => it.begin('rename'),
    (it) => it.paths.length === 1,
  ),
  inTree('trash', t('Move File to the Trash'), onMac ? 'Mod+Backspace' : 'Delete', (it) => it.remove(false)),
  inTree('delete', t('Delete File for Good…'), 'Shift+Delete', (it) => it.remove(true)),
  inTree('cut', t('Cut File'), 'Mod+KeyX', take(true)),
  inTree('copy', t('Copy File'), 'Mod+KeyC', take(false)),
  inTree(
    'paste',
    t('Paste File'),
    'Mod+KeyV',
    (it) => it.paste(),
    (it) => it.clipboard !== undefined,
  ),
  inTree('duplicate', t('Duplicate File'), 'Mod+KeyD', (it) => it.operations.copy(it.paths)),
  inTree(
    'undo',
    t('Undo File Operation'),
    'Mod+KeyZ',
    (it) => it.operations.undo(),
    (it) => it.operations.canUndo,
  ),
  inTree(
    'selectAll',
    t('Select All Files'),
    'Mod+KeyA',
    (it) => it.selection.set(...it.rows.map(({ path }) => path)),
    always,
  ),
  inTree('deselect', t('Deselect Files'), 'Escape', deselect, always),
  inTree('collapseAll', t('Collapse All Folders'), 'Mod+ArrowLeft', (it) => it.tree.collapseAll(), always),
  inTree('copyPath', t('Copy Path'), 'Mod+Alt+KeyC', copyPaths(absolute), always),
  inTree('copyRelativePath', t('Copy Relative Path'), 'Mod+Alt+Shift+KeyC', copyPaths(String), always),
  inTree(
    'revealInSystem',
    t('Reveal in the File Manager'),
    'Mod+Alt+KeyR',
    (it) => backend.files.Reveal(it.paths[0] ?? root),
    always,
  ),
  inTree('addToAgent', t('Add to the Agent’s Context'), 'Mod+Alt+KeyA', (it) =>
    addPaths(it.selection.rows.map(({ path, isDir }) => ({ path, folder: isDir }))),
  ),
];

export const menuGroups = [
  ['file.new', 'folder.new'],
  ['explorer.addToAgent', 'explorer.openTerminal', 'explorer.revealInSystem'],
  ['explorer.cut', 'explorer.copy', 'explorer.paste', 'explorer.duplicate'],
  ['explorer.copyPath', 'explorer.copyRelativePath'],
  ['explorer.rename', 'explorer.trash'],
];

export const menuTitles = {
  'explorer.cut': t('Cut'),
  'explorer.copy': t('Copy'),
  'explorer.paste': t('Paste'),
  'explorer.duplicate': t('verb|Duplicate'),
  'explorer.rename': t('Rename…'),
  'explorer.trash': t('Move to the Trash'),
};
