import { showSettings } from '$features/settings/form.svelte';
import type { Command } from '$lib/commands.svelte';
import { picker } from './picker.svelte';

export const modelCommands: Command[] = [
  {
    id: 'model.choose',
    title: 'Choose a Model…',
    menu: 'Agent',
    group: 'setup',
    shortcut: 'Mod+Alt+Period',
    run: () => picker.open(),
  },
  { id: 'model.limit', title: 'Change the Spending Limit', run: () => showSettings('US dollars') },
];
