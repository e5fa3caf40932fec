import { latestOf } from '$features/session/entries';
import { session } from '$features/session/session.svelte';
import { backend } from '$lib/backend';
import { type Command, commands, inMenu } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { modeOrder, modes } from './modes.svelte';

const titles = { work: t('Work Mode'), plan: t('Plan Mode'), execute: t('Execute Mode') };
const switching = {
  group: 'mode',
  submenu: t('Mode'),
  enabled: () => session.id !== '' && !session.elsewhere,
};
const canStart = (): boolean => modes.task !== '' && !session.feed?.active;

function lacksCommit(): boolean {
  const last = latestOf(session.transcript.entries);
  return last?.kind === 'ending' && last.problem?.code === 'uncommitted';
}

/** The switch is brought into sight, so that no mode changes unseen. */
async function next(): Promise<void> {
  session.view(session.feed);
  await Promise.all([commands.run('view.agent'), modes.cycle()]);
}

export const modeCommands: Command[] = [
  ...inMenu('Agent', [
    ...modeOrder.map((mode) => ({
      id: `mode.${mode}`,
      title: titles[mode],
      ...switching,
      checked: () => modes.mode === mode,
      run: () => modes.choose(mode),
    })),
    { id: 'mode.next', title: t('Next Mode'), shortcut: 'Alt+KeyM', ...switching, run: next },
    {
      id: 'mode.start',
      title: t('Carry Out the Task'),
      ...switching,
      enabled: canStart,
      run: () => modes.start(),
    },
    {
      id: 'mode.pause',
      title: t('Pause After This Step'),
      ...switching,
      enabled: () => modes.executing && !modes.pausing && !session.elsewhere,
      run: () => backend.tasks.Pause(session.id),
    },
  ]),
  {
    id: 'mode.adopt',
    title: t('Make the First Commit and Carry Out the Task'),
    enabled: () => canStart() && lacksCommit(),
    run: () => modes.start(true),
  },
];
