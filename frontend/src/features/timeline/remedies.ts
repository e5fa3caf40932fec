import { modes } from '$features/modes/modes.svelte';
import { eventsOf, type Transcript } from '$features/session/transcript';
import type { ProblemCode } from '$lib/backend';
import { commands } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';

export type Remedy = { label: string } & ({ command: string } | { run: () => Promise<void> });

const connect = { label: t('Connect a model'), command: 'setup.open' };
const choose = { label: t('Choose another model'), command: 'model.choose' };
const settings = { label: t('Settings'), command: 'view.settings' };
const retry = { label: t('Retry'), command: 'agent.continue' };
const goOn = { label: t('Continue'), command: 'agent.continue' };
const startOver = { label: t('New session'), command: 'agent.new' };
const verify = { label: t('Verify again'), command: 'agent.continue' };
// Once the session has left Execute, to continue would ask its own model instead.
const resume = { label: t('task|Resume'), run: () => modes.start() };
const taskActions = () => import('$features/tasks/actions');

/** The buttons that help with each problem, the likeliest first. */
const remedies: Record<Exclude<ProblemCode, 'needs_user' | 'interrupted' | 'rejected'>, Remedy[]> = {
  setup: [connect, settings, retry],
  auth: [connect, retry],
  quota: [retry, choose],
  unreachable: [retry, connect],
  rate_limit: [retry, choose],
  server: [retry],
  stream: [retry],
  overflow: [startOver, connect, retry],
  request: [connect, retry],
  reasoning: [retry, startOver],
  summary: [retry, connect],
  spending_limit: [goOn, { label: t('Change the limit'), command: 'model.limit' }],
  tools: [choose, settings],
  image: [choose, retry],
  step_limit: [goOn, settings],
  output_limit: [goOn, settings],
  stuck: [goOn],
  hook: [{ label: t('Show the hooks'), command: 'extensions.hooks' }],
  uncommitted: [{ label: t('Commit them and start'), command: 'mode.adopt' }],
  internal: [retry],
};

/** The task whose last step the latest run committed. */
function finishedTask(transcript: Transcript): string | undefined {
  const done = eventsOf(transcript, 'execution_done').at(-1);
  return done && done.id > (transcript.runs.at(-1)?.eventId ?? 0) ? done.data.task : undefined;
}

/** The way on after the latest run was stopped. */
export function wayOn({ job }: Transcript): Remedy {
  return job === 'execute' ? resume : goOn;
}

export function remediesFor(code: ProblemCode, transcript: Transcript): Remedy[] {
  if (code === 'needs_user' || code === 'interrupted') return [wayOn(transcript)];
  if (code !== 'rejected') return remedies[code];
  if (transcript.job === 'verify') return [verify];
  const task = finishedTask(transcript);
  if (!task) return [wayOn(transcript), settings];
  return [
    { label: t('Revise with the agent'), run: async () => (await taskActions()).plan(task) },
    { label: t('Verify again'), run: async () => (await taskActions()).verify(task) },
  ];
}

export function apply(remedy: Remedy): void {
  if ('run' in remedy) remedy.run().catch(notices.report);
  else void commands.run(remedy.command);
}
