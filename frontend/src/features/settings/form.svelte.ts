import { commands } from '$lib/commands.svelte';

/** What the settings form is narrowed to. Other parts of the window lead to a setting through it. */
export const form = $state({ filter: '' });

export function showSettings(filter: string): Promise<void> {
  form.filter = filter;
  return commands.run('view.settings');
}
