import type { TerminalTab } from '$lib/backend';
import { t } from '$lib/i18n';

/** Numbers the tabs that share a title, from the second on. */
export function titleOf(tab: TerminalTab, all: TerminalTab[]): string {
  const number = all.filter(({ title }) => title === tab.title).findIndex(({ id }) => id === tab.id) + 1;
  return number > 1 ? `${tab.title} (${number})` : tab.title;
}

export function hasFailed({ state, exitCode }: TerminalTab): boolean {
  return state === 'exited' && exitCode !== 0;
}

/** Empty for a shell that runs. */
export function stateOf({ job, state, exitCode }: TerminalTab): string {
  const code = String(exitCode);
  if (!job) return state === 'running' ? '' : t('The shell ended with code {code}.', { code });
  if (state === 'running') return t('The agent’s background job is running. It takes no input.');
  if (state === 'stopped') return t('The agent’s background job was stopped.');
  return t('The agent’s background job ended with code {code}.', { code });
}
