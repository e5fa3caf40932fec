import { tabs } from '$features/editor/tabs.svelte';
import { session } from '$features/session/session.svelte';
import { confirmation, type Question } from '$lib/confirmation.svelte';

function agentIsWorking(): boolean {
  return [...session.feeds.values()].some((feed) => feed.active && !feed.elsewhere);
}

export function hasWorkInProgress(): boolean {
  return tabs.unsaved.length > 0 || agentIsWorking();
}

const runNote = 'The agent is still working. It will be stopped, and you can continue its session later.';

function questionBefore(leaving: string): Question<'Discard' | 'Save all' | 'Stop the agent'> {
  if (tabs.unsaved.length === 0)
    return { title: `Stop the agent before ${leaving}?`, detail: runNote, choices: ['Stop the agent'] };
  return {
    title: `Save your changes before ${leaving}?`,
    detail: `These files have unsaved edits. ${agentIsWorking() ? runNote : ''}`,
    items: tabs.unsaved.map(({ path }) => path),
    choices: ['Discard', 'Save all'],
  };
}

/** Asks about unsaved files and a running agent, and resolves with whether to go on. */
export async function mayLeave(leaving: 'closing' | 'changing project'): Promise<boolean> {
  if (!hasWorkInProgress()) return true;
  const choice = await confirmation.ask(questionBefore(leaving));
  return choice === 'Save all' ? tabs.save(tabs.unsaved) : choice !== undefined;
}
