import { commands, inMenu } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { move } from './actions';
import { commitForm } from './commit.svelte';
import { repository } from './repository.svelte';

/** What these do shows in the Changes view, whose message takes the focus. */
const inView = (run: () => Promise<void>) => async (): Promise<void> => {
  await commands.run('view.git');
  await run();
};

export const gitCommands = inMenu('Git', [
  {
    id: 'git.switch',
    title: t('Switch Branch…'),
    group: 'branch',
    enabled: () => repository.state !== undefined,
    run: () => (repository.choosingBranch = true),
  },
  {
    id: 'git.stageAll',
    title: t('Stage All Changes'),
    enabled: () => (repository.status?.unstaged ?? 0) > 0,
    run: inView(() => move('unstaged')),
  },
  {
    id: 'git.draft',
    title: t('Draft a Commit Message'),
    enabled: () => commitForm.canDraft,
    run: inView(() => commitForm.draft()),
  },
  {
    id: 'git.commit',
    title: t('Commit'),
    shortcut: 'Mod+Enter',
    handledByField: true,
    enabled: () => commitForm.canCommit,
    run: inView(() => commitForm.commit()),
  },
]);
