import type { ProblemCode } from '$lib/backend';

export interface Remedy {
  label: string;
  command: string;
}

const connect = { label: 'Connect a model', command: 'setup.open' };
const choose = { label: 'Choose another model', command: 'model.choose' };
const settings = { label: 'Settings', command: 'view.settings' };
const retry = { label: 'Retry', command: 'agent.continue' };
const goOn = { label: 'Continue', command: 'agent.continue' };
const startOver = { label: 'New session', command: 'agent.new' };

/** The buttons that help with each problem, the likeliest first. */
export const remedies: Record<ProblemCode, Remedy[]> = {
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
  spending_limit: [goOn, { label: 'Change the limit', command: 'model.limit' }],
  tools: [choose, settings],
  image: [choose, retry],
  step_limit: [goOn, settings],
  output_limit: [goOn, settings],
  stuck: [goOn],
  needs_user: [goOn],
  interrupted: [goOn],
  internal: [retry],
};
