import { layerNames } from '$features/settings/layers';
import { secondsUntil } from '$features/timeline/clock';
import type { ServerSummary } from '$lib/backend';
import { formatSeconds } from '$lib/format';
import { t } from '$lib/i18n';

type State = ServerSummary['state'];

export const stateLooks: Record<State, { label: string; colour: string }> = {
  starting: { label: t('server|Starting'), colour: 'text-muted' },
  ready: { label: t('server|Ready'), colour: 'text-success' },
  reconnecting: { label: t('Lost, retrying'), colour: 'text-warning' },
  failed: { label: t('Failed'), colour: 'text-danger' },
  needs_sign_in: { label: t('Needs sign-in'), colour: 'text-warning' },
  untrusted: { label: t('Waiting for trust'), colour: 'text-warning' },
  disabled: { label: t('server|Off'), colour: 'text-muted' },
};

export function stateInWords({ state, retryAt }: ServerSummary): string {
  const seconds = state === 'reconnecting' && retryAt ? secondsUntil(Date.parse(retryAt)) : 0;
  return seconds > 0
    ? t('Lost, retrying in {time}', { time: formatSeconds(seconds) })
    : stateLooks[state].label;
}

export function scopeName(scope: string): string {
  if (scope === 'local') return t('scope|Local');
  return layerNames[scope === 'project' ? 'project' : 'user'];
}

export function transportName(transport: string): string {
  return transport === 'stdio' ? transport : transport.toUpperCase();
}
