import type { SandboxState } from '$lib/backend';

export interface SandboxWords {
  standing: 'on' | 'off' | 'missing';
  label: string;
  detail: string;
}

const unconfined = 'Commands can change anything that you can.';

export function describeSandbox({ name, note, wanted, network }: SandboxState): SandboxWords {
  if (!wanted) return { standing: 'off', label: 'Sandbox off', detail: unconfined };
  if (!name) return { standing: 'missing', label: 'No sandbox', detail: `${unconfined} ${note}`.trim() };
  return {
    standing: 'on',
    label: `Sandbox on: ${name}, network ${network ? 'on' : 'off'}`,
    detail: `Commands write only to the project, temporary folders and tool caches. ${note}`.trim(),
  };
}

/** What auto mode would mean for commands, given the setting sandbox.mode. */
export function describeAuto(state: SandboxState | undefined, mode: string): { safe: boolean; how: string } {
  if (mode === 'off') return { safe: false, how: 'with the sandbox turned off' };
  if (!state) return { safe: false, how: 'perhaps without a sandbox' };
  if (!state.name) return { safe: false, how: 'with no sandbox, since this system has none' };
  return { safe: true, how: 'with commands in the sandbox' };
}
