import type { ServerStatus } from '$lib/backend';
import { t } from '$lib/i18n';

/** A server's state in a sentence, with the way out. */
export function stateOf({ name, state, detail }: ServerStatus): string {
  switch (state) {
    case 'missing':
      return t('{name} is not on the PATH. Install it, then restart the language servers.', { name });
    case 'untrusted':
      return t('{name} runs only in a trusted folder, since it may run the project’s code.', { name });
    case 'starting':
      return t('{name} is starting.', { name });
    case 'running':
      return detail ? t('{name} is at work: {detail}', { name, detail }) : t('{name} is running.', { name });
    case 'restarting':
      return t('The language server {name} crashed, and is being started again.', { name });
    case 'failed':
      return t('The language server {name} has stopped. {detail}', { name, detail });
  }
}
