import { modeCommands } from '$features/modes/commands';
import { decisionCommands } from '$features/permission/commands';
import { todoCommands } from '$features/todos/todos.svelte';
import { commands, inMenu } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { draft } from './draft.svelte';
import { session } from './session.svelte';
import { isUnfinished } from './transcript';

async function focusComposer(): Promise<void> {
  await commands.run('view.agent');
  draft.wantsFocus = true;
}

export function registerAgentCommands(): void {
  const writing = { group: 'write', enabled: () => session.id !== '' };
  commands.register(
    ...inMenu('Agent', [
      {
        id: 'agent.new',
        title: t('New Session'),
        shortcut: 'Mod+Shift+KeyL',
        ...writing,
        run: () => session.startNew().then(focusComposer),
      },
      {
        id: 'agent.focus',
        title: t('Write to the Agent'),
        shortcut: 'Mod+KeyL',
        ...writing,
        run: focusComposer,
      },
      ...decisionCommands,
      {
        id: 'agent.stop',
        title: t('Stop'),
        group: 'run',
        shortcut: 'Mod+Period',
        enabled: () => session.running,
        run: () => session.stop(),
      },
      {
        id: 'agent.continue',
        title: t('Continue'),
        group: 'run',
        enabled: () => isUnfinished(session.transcript),
        run: () => session.resume(),
      },
    ]),
    ...modeCommands,
    ...todoCommands,
  );
}
