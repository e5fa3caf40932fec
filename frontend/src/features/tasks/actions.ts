import { session } from '$features/session/session.svelte';
import { backend } from '$lib/backend';
import { commands } from '$lib/commands.svelte';
import { shownParts } from './parts.svelte';

/** Enters Plan with a task to revise, or with none for a new one, and lets the user write. */
export async function plan(task = ''): Promise<void> {
  if (session.running || session.elsewhere) await session.startNew();
  await backend.tasks.SetMode(session.id, 'plan');
  await backend.tasks.ChooseTask(session.id, task);
  session.turns++;
  await commands.run('agent.focus');
}

export async function execute(task: string): Promise<void> {
  await backend.tasks.Execute(session.id, task, false);
  await showRun();
}

export async function verify(task: string): Promise<void> {
  shownParts.set(task, 'verification');
  await backend.tasks.Verify(session.id, task);
  await showRun();
}

/** A run may ask for permission, which it does in the agent panel. */
export async function showRun(): Promise<void> {
  session.turns++;
  await commands.run('view.agent');
}
