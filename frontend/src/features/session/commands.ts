import { commands, inMenu } from '$lib/commands.svelte';
import { draft } from './draft.svelte';
import { latestOf } from './entries';
import { session } from './session.svelte';

/** These hold no plain key, so that nobody grants a permission by typing. */
export const allowShortcut = 'Mod+Shift+Enter';
export const denyShortcut = 'Mod+Shift+Backspace';

function canContinue(): boolean {
  const last = latestOf(session.transcript.entries);
  return !session.feed?.active && last?.kind === 'ending' && last.status !== 'done';
}

/** A request that is out of sight is shown first, so that none is granted unread. */
async function allow(): Promise<void> {
  if (session.permissionInSight) return session.decide(true);
  await commands.run('view.agent');
  session.turns++;
}

async function focusComposer(): Promise<void> {
  await commands.run('view.agent');
  draft.wantsFocus = true;
}

export function registerAgentCommands(): void {
  const writing = { group: 'write', enabled: () => session.id !== '' };
  const deciding = { group: 'decide', enabled: () => session.permission !== undefined };
  commands.register(
    ...inMenu('Agent', [
      {
        id: 'agent.new',
        title: 'New Session',
        shortcut: 'Mod+Shift+KeyL',
        ...writing,
        run: () => session.startNew().then(focusComposer),
      },
      {
        id: 'agent.focus',
        title: 'Write to the Agent',
        shortcut: 'Mod+KeyL',
        ...writing,
        run: focusComposer,
      },
      { id: 'agent.allow', title: 'Allow', shortcut: allowShortcut, ...deciding, run: allow },
      {
        id: 'agent.deny',
        title: 'Deny',
        shortcut: denyShortcut,
        ...deciding,
        run: () => session.decide(false),
      },
      {
        id: 'agent.stop',
        title: 'Stop',
        group: 'run',
        shortcut: 'Mod+Period',
        enabled: () => session.running,
        run: () => session.stop(),
      },
      {
        id: 'agent.continue',
        title: 'Continue',
        group: 'run',
        enabled: canContinue,
        run: () => session.resume(),
      },
    ]),
  );
}
