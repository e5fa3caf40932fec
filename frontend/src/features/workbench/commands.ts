import { openAudit } from '$features/audit/commands';
import { composerCommands } from '$features/composer/commands';
import { desktopCommands } from '$features/desktop/commands';
import { explorerCommands } from '$features/explorer/commands';
import { extensionCommands } from '$features/extensions/commands';
import { languageCommands } from '$features/language/commands';
import { navigateCommands } from '$features/navigate/commands';
import { searchCommands } from '$features/search/commands';
import { terminalCommands } from '$features/terminal/commands';
import { blameCommands } from '$features/blame/blame.svelte';
import { reviewCommands } from '$features/changes/commands';
import { contestCommands } from '$features/contest/commands';
import { contextCommands } from '$features/context/commands';
import { registerEditorCommands } from '$features/editor/commands';
import { tabs } from '$features/editor/tabs.svelte';
import { toggleEvaluator } from '$features/evaluator/commands';
import { gitCommands } from '$features/git/commands';
import { modelCommands } from '$features/model/commands';
import { ruleCommands } from '$features/permission/commands';
import { project } from '$features/project/project.svelte';
import { rewindCommand } from '$features/rewind/rewind.svelte';
import { registerSecretCommands } from '$features/secrets/commands';
import { registerAgentCommands } from '$features/session/commands';
import { sessionCommands } from '$features/sessions/commands';
import { setup } from '$features/setup/setup.svelte';
import { taskCommands } from '$features/tasks/commands';
import { transferCommands } from '$features/transfer/commands';
import { reviewTrust } from '$features/trust/commands';
import { worktreeCommands } from '$features/worktree/commands';
import { backend, isDesktop } from '$lib/backend';
import { commands, inMenu, type Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { showBottomView } from './bottomViews';
import { dialogs } from './dialogs.svelte';
import { layout } from './layout.svelte';
import { lifecycle } from './lifecycle.svelte';
import { focusPart } from './parts';
import { isAvailable, shownSideView, showSideView, sideViews } from './sideViews';
import { lookCommands } from './looks';

async function pickFolder(): Promise<void> {
  const dir = await backend.window.PickFolder();
  if (dir) await lifecycle.open(dir);
}

function toggleSideBar(): void {
  const sideOpen = !shownSideView();
  layout.change(sideOpen && !project.isOpen ? { sideOpen, sideView: 'settings' } : { sideOpen });
}

function toggleBottom(): Promise<void> {
  if (!layout.now.bottomOpen) return showBottomView(layout.now.bottomView);
  layout.change({ bottomOpen: false });
  return tabs.focus();
}

const openFolder: Command = {
  id: 'project.open',
  title: t('Open Folder…'),
  menu: 'File',
  group: 'open',
  shortcut: 'Mod+KeyO',
  run: () => (isDesktop ? pickFolder() : (dialogs.open = 'folder')),
};

const quit: Command = {
  id: 'window.quit',
  title: t('Quit'),
  menu: 'File',
  group: 'close',
  shortcut: 'Mod+KeyQ',
  run: () => lifecycle.quit(),
};

const viewCommands: Command[] = [
  ...sideViews.map((view) => ({
    id: `view.${view.id}`,
    title: view.title,
    group: 'side views',
    shortcut: view.shortcut,
    enabled: () => isAvailable(view),
    run: () => showSideView(view.id),
  })),
  {
    id: 'view.toggleSideBar',
    title: t('Side Bar'),
    group: 'panels',
    shortcut: 'Mod+KeyB',
    checked: () => shownSideView() !== undefined,
    run: toggleSideBar,
  },
  {
    id: 'view.toggleBottom',
    title: t('Bottom Panel'),
    group: 'panels',
    shortcut: 'Mod+KeyJ',
    enabled: () => project.isOpen,
    checked: () => project.isOpen && layout.now.bottomOpen,
    run: toggleBottom,
  },
  {
    id: 'view.toggleAgent',
    title: t('Agent Panel'),
    group: 'panels',
    shortcut: 'Mod+Alt+KeyB',
    enabled: () => project.isOpen,
    checked: () => project.isOpen && layout.now.agentOpen,
    run: () => layout.change({ agentOpen: !layout.now.agentOpen }),
  },
];

const focusCommands: Command[] = [
  { id: 'focus.next', title: t('Focus the Next Part'), shortcut: 'F6', run: () => focusPart(1) },
  {
    id: 'focus.previous',
    title: t('Focus the Previous Part'),
    shortcut: 'Shift+F6',
    run: () => focusPart(-1),
  },
  {
    id: 'focus.menu',
    title: t('Focus the Menu Bar'),
    shortcut: 'F10',
    run: () =>
      document.querySelector<HTMLElement>('[role=menubar] [role=menuitem]')?.focus({ focusVisible: true }),
  },
];

const helpCommands: Command[] = [
  { id: 'help.shortcuts', title: t('Keyboard Shortcuts'), run: () => (dialogs.open = 'shortcuts') },
  { id: 'project.demo', title: t('Try the Scripted Demo'), run: () => lifecycle.openDemo() },
];

/** Menus list their commands in the order of registration. */
export function registerCommands(): void {
  commands.register(
    ...explorerCommands,
    openFolder,
    ...desktopCommands,
    ...navigateCommands,
    ...inMenu('View', viewCommands),
  );
  registerEditorCommands();
  registerAgentCommands();
  registerSecretCommands();
  commands.register(
    ...contestCommands,
    toggleEvaluator,
    ...taskCommands,
    ...searchCommands,
    ...languageCommands,
    ...composerCommands,
    ...terminalCommands,
    ...sessionCommands,
    ...worktreeCommands,
    ...reviewCommands,
    rewindCommand,
    ...blameCommands,
    ...contextCommands,
    ...gitCommands,
    openAudit,
    ...ruleCommands,
    reviewTrust,
    ...extensionCommands,
    ...transferCommands,
    ...(isDesktop ? [quit] : []),
    ...inMenu('View', lookCommands),
    ...inMenu('Help', helpCommands),
    ...focusCommands,
    ...modelCommands,
    {
      id: 'setup.open',
      title: t('Connect a Model…'),
      menu: 'Agent',
      group: 'setup',
      run: () => setup.open(),
    },
    { id: 'view.agent', title: t('Show the Agent Panel'), run: () => layout.change({ agentOpen: true }) },
  );
}
