import type { SandboxState } from '$lib/backend';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';

export interface SandboxWords {
  standing: 'on' | 'off' | 'missing';
  label: string;
  detail: string;
}

const unconfined = t('Commands can change anything that you can.');

export function describeSandbox({ name, note, wanted, network }: SandboxState): SandboxWords {
  if (!wanted) return { standing: 'off', label: t('Sandbox off'), detail: unconfined };
  if (!name)
    return { standing: 'missing', label: t('No sandbox'), detail: `${unconfined} ${said(note)}`.trim() };
  return {
    standing: 'on',
    label: network
      ? t('Sandbox on: {name}, network on', { name })
      : t('Sandbox on: {name}, network off', { name }),
    detail:
      `${t('Commands write only to the project, temporary folders and tool caches.')} ${said(note)}`.trim(),
  };
}

/** What auto mode would mean for commands, given the setting sandbox.mode. */
export function describeAuto(state: SandboxState | undefined, mode: string): { safe: boolean; how: string } {
  if (mode === 'off') return { safe: false, how: t('with the sandbox turned off') };
  if (!state) return { safe: false, how: t('perhaps without a sandbox') };
  if (!state.name) return { safe: false, how: t('with no sandbox, since this system has none') };
  return { safe: true, how: t('with commands in the sandbox') };
}
