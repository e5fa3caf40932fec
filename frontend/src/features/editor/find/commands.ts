import { findNext, findPrevious, replaceAll, selectMatches } from '@codemirror/search';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { showJson } from '../jupyter/commands';
import { tabs } from '../tabs.svelte';
import { inEditor, onEditor, targetEditor } from '../target';
import type { Finder, Toggle } from './finder.svelte';
import { finderOf, openFind } from './panel';

function whileFinding(run: (finder: Finder) => unknown) {
  const finder = () => finderOf(targetEditor());
  return {
    when: () => inEditor() && finder() !== undefined,
    enabled: () => finder() !== undefined,
    run: () => {
      const open = finder();
      if (open) run(open);
    },
  };
}

/** Most cells of a Jupyter notebook are not drawn, so it is searched as JSON. */
function onText(action: Parameters<typeof onEditor>[0]) {
  const { enabled, run } = onEditor(action);
  return { enabled, run: () => (tabs.active?.seat?.cells ? showJson().then(run) : run()) };
}

function toggle(name: Toggle, title: string, shortcut: string): Command {
  return {
    id: `find.${name}`,
    title,
    shortcut,
    checked: () => finderOf(targetEditor())?.query[name] ?? false,
    ...whileFinding((finder) => finder.change({ [name]: !finder.query[name] })),
  };
}

export const findCommands: Command[] = [
  {
    id: 'edit.find',
    title: t('Find'),
    menu: 'Edit',
    group: 'find',
    shortcut: 'Mod+KeyF',
    ...onText((view) => openFind(view, false)),
  },
  {
    id: 'edit.replace',
    title: t('Find and Replace'),
    menu: 'Edit',
    group: 'find',
    shortcut: 'Mod+KeyH',
    ...onText((view) => openFind(view, true)),
  },
  { id: 'find.next', title: t('Find Next'), shortcut: 'F3', ...onText(findNext) },
  { id: 'find.previous', title: t('Find Previous'), shortcut: 'Shift+F3', ...onText(findPrevious) },
  toggle('caseSensitive', t('Find: Match Case'), 'Alt+KeyC'),
  toggle('wholeWord', t('Find: Whole Word'), 'Alt+KeyW'),
  toggle('regexp', t('Find: Regular Expression'), 'Alt+KeyR'),
  {
    id: 'find.selectAll',
    title: t('Find: Select All Matches'),
    shortcut: 'Alt+Enter',
    ...whileFinding(({ view }) => selectMatches(view) && view.focus()),
  },
  {
    id: 'find.replaceAll',
    title: t('Find: Replace All'),
    shortcut: 'Mod+Alt+Enter',
    ...whileFinding(({ view, replacing }) => (replacing ? replaceAll(view) : openFind(view, true))),
  },
];
