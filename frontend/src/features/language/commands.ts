import { tabs } from '$features/editor/tabs.svelte';
import { inText } from '$features/editor/target';
import { project } from '$features/project/project.svelte';
import { showBottomView } from '$features/workbench/bottomViews';
import { layout } from '$features/workbench/layout.svelte';
import { backend } from '$lib/backend';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import {
  beginRename,
  findReferences,
  formatActive,
  goToDefinition,
  showHover,
  stepProblem,
  suggest,
} from './actions.svelte';
import { problems } from './problems.svelte';
import { servers } from './servers.svelte';
import { activePath } from './source.svelte';

// Also for a server that does not run: the command then says why.
const served = (): boolean => servers.of(activePath() ?? '') !== undefined;
const running = (): boolean => servers.runsFor(activePath() ?? '');
const editable = (): boolean => served() && tabs.active?.file !== undefined;
const anyProblem = (): boolean => problems.all.length > 0;

async function toggleProblems(): Promise<void> {
  if (!layout.shows('problems') || !document.activeElement?.closest('#bottom-view'))
    return showBottomView('problems');
  layout.change({ bottomOpen: false });
  await tabs.focus();
}

export const languageCommands: Command[] = [
  {
    id: 'language.problems',
    title: t('Problems'),
    menu: 'View',
    group: 'bottom',
    shortcut: 'Mod+Shift+KeyM',
    enabled: () => project.isOpen,
    run: toggleProblems,
  },
  {
    id: 'language.definition',
    title: t('Go to Definition'),
    menu: 'Go',
    group: 'language',
    shortcut: 'F12',
    enabled: served,
    run: goToDefinition,
  },
  {
    id: 'language.references',
    title: t('Find All References'),
    menu: 'Go',
    group: 'language',
    shortcut: 'Shift+F12',
    enabled: served,
    run: findReferences,
  },
  {
    id: 'language.nextProblem',
    title: t('Next Problem'),
    menu: 'Go',
    group: 'problems',
    shortcut: 'F8',
    enabled: anyProblem,
    run: () => stepProblem(1),
  },
  {
    id: 'language.previousProblem',
    title: t('Previous Problem'),
    menu: 'Go',
    group: 'problems',
    shortcut: 'Shift+F8',
    enabled: anyProblem,
    run: () => stepProblem(-1),
  },
  {
    id: 'language.rename',
    title: t('Rename Symbol…'),
    menu: 'Edit',
    group: 'language',
    shortcut: 'F2',
    when: inText,
    enabled: editable,
    run: beginRename,
  },
  {
    id: 'language.format',
    title: t('Format Document'),
    menu: 'Edit',
    group: 'language',
    shortcut: 'Alt+Shift+KeyF',
    enabled: editable,
    run: formatActive,
  },
  {
    id: 'language.suggest',
    title: t('Suggest Completions'),
    shortcut: 'Ctrl+Space',
    when: inText,
    enabled: () => editable() && running(),
    run: suggest,
  },
  { id: 'language.hover', title: t('Show Hover'), enabled: running, run: () => showHover() },
  {
    id: 'language.restart',
    title: t('Restart Language Servers'),
    enabled: () => servers.all.length > 0,
    run: () => backend.language.Restart(),
  },
];
