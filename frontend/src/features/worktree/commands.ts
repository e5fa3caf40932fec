import { session } from '$features/session/session.svelte';
import { type Command, commands, inMenu } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { discard, merge } from './actions';
import { workplace } from './workplace.svelte';

const idle = (): boolean => session.id !== '' && !session.feed?.active && !workplace.starting.busy;
const inWorktree = (): boolean => idle() && workplace.worktree !== '';

export const worktreeCommands: Command[] = inMenu(
  'Agent',
  [
    {
      id: 'worktree.start',
      title: t('Go On in a Worktree'),
      enabled: () => idle() && !workplace.worktree,
      run: () => commands.run('view.agent').then(() => workplace.start()),
    },
    {
      id: 'worktree.merge',
      title: t('Merge the Worktree Back'),
      enabled: inWorktree,
      run: () => merge(workplace.worktree),
    },
    {
      id: 'worktree.discard',
      title: t('Discard the Worktree…'),
      enabled: inWorktree,
      run: () => discard(workplace.worktree),
    },
    {
      id: 'worktree.list',
      title: t('All Worktrees…'),
      enabled: () => session.id !== '',
      run: () => (workplace.listing = true),
    },
  ].map((command) => ({ ...command, group: 'session', submenu: t('Worktrees') })),
);
