import type { Job, ProblemCode } from '$lib/backend';
import { t } from '$lib/i18n';

export interface Remedy {
  label: string;
  command: string;
}

const connect = { label: t('Connect a model'), command: 'setup.open' };
const choose = { label: t('Choose another model'), command: 'model.choose' };
const settings = { label: t('Settings'), command: 'view.settings' };
const retry = { label: t('Retry'), command: 'agent.continue' };
const goOn = { label: t('Continue'), command: 'agent.continue' };
const startOver = { label: t('New session'), command: 'agent.new' };
const verify = { label: t('Verify again'), command: 'agent.continue' };

/** The buttons that help with each problem, the likeliest first. */
const remedies: Record<ProblemCode, Remedy[]> = {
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
  needs_user: [goOn],
  hook: [{ label: t('Show the hooks'), command: 'extensions.hooks' }],
  rejected: [goOn, settings],
  uncommitted: [{ label: t('Commit them and start'), command: 'mode.adopt' }],
  interrupted: [goOn],
  internal: [retry],
};

export function remediesFor(code: ProblemCode, job: Job | undefined): Remedy[] {
  return code === 'rejected' && job === 'verify' ? [verify] : remedies[code];
}
