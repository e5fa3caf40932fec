import { project } from '$features/project/project.svelte';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { preview, showSearch, stepToHit } from './actions';
import { replacer } from './replacer.svelte';
import type { Row } from './results';
import { search } from './search.svelte';

const onMac = navigator.userAgent.includes('Macintosh');

const inView = (): boolean => Boolean(document.activeElement?.closest('#search-view'));
const inResults = (): boolean => document.activeElement?.id === 'search-results';
const hasHits = (): boolean => search.hitCount > 0;
const onRow = (act: (row: Row) => unknown) => (): unknown => search.current && act(search.current);

function toggle(option: 'matchCase' | 'wholeWord' | 'regex', title: string, key: string): Command {
  return {
    id: `search.${option}`,
    title,
    shortcut: onMac ? `Mod+Alt+${key}` : `Alt+${key}`,
    when: inView,
    enabled: () => project.isOpen,
    checked: () => search.query[option],
    run: () => search.change({ [option]: !search.query[option] }),
  };
}

export const searchCommands: Command[] = [
  {
    id: 'search.find',
    title: t('Find in Files'),
    menu: 'Edit',
    group: 'project search',
    shortcut: 'Mod+Shift+KeyF',
    // This puts it before the side view's own command, which has the same keys and takes no selection.
    when: () => project.isOpen,
    enabled: () => project.isOpen,
    run: () => showSearch(false),
  },
  {
    id: 'search.replace',
    title: t('Replace in Files'),
    menu: 'Edit',
    group: 'project search',
    shortcut: 'Mod+Shift+KeyH',
    enabled: () => project.isOpen,
    run: () => showSearch(true),
  },
  {
    id: 'search.next',
    title: t('Next Search Result'),
    menu: 'Go',
    group: 'search results',
    shortcut: 'F4',
    enabled: hasHits,
    run: () => stepToHit(1),
  },
  {
    id: 'search.previous',
    title: t('Previous Search Result'),
    menu: 'Go',
    group: 'search results',
    shortcut: 'Shift+F4',
    enabled: hasHits,
    run: () => stepToHit(-1),
  },
  toggle('matchCase', t('Search: Match Case'), 'KeyC'),
  toggle('wholeWord', t('Search: Match Whole Word'), 'KeyW'),
  toggle('regex', t('Search: Use Regular Expression'), 'KeyR'),
  {
    id: 'search.dismiss',
    title: t('Search: Dismiss Result'),
    shortcut: onMac ? 'Mod+Backspace' : 'Delete',
    when: inResults,
    enabled: () => search.current !== undefined,
    run: onRow((row) => search.dismiss(row)),
  },
  {
    id: 'search.preview',
    title: t('Search: Preview Replacement'),
    shortcut: 'Shift+Enter',
    when: inResults,
    enabled: () => search.replacing && search.current !== undefined,
    run: onRow(({ file }) => preview(file.path)),
  },
  {
    id: 'search.replaceResult',
    title: t('Search: Replace Result'),
    shortcut: 'Mod+Shift+Digit1',
    when: inView,
    enabled: () => replacer.canReplace && search.current !== undefined,
    run: onRow((row) => replacer.replaceRow(row)),
  },
  {
    id: 'search.replaceAll',
    title: t('Search: Replace All'),
    shortcut: 'Mod+Alt+Enter',
    when: inView,
    enabled: () => replacer.canReplace,
    run: () => replacer.replaceAll(),
  },
  {
    id: 'search.undo',
    title: t('Search: Undo Replace'),
    enabled: () => replacer.canUndo,
    run: () => replacer.undo(),
  },
];
