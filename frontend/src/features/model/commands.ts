import { showSettings } from '$features/settings/form.svelte';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { picker } from './picker.svelte';

export const modelCommands: Command[] = [
  {
    id: 'model.choose',
    title: t('Choose a Model…'),
    menu: 'Agent',
    group: 'setup',
    shortcut: 'Mod+Alt+Period',
    run: () => picker.open(),
  },
  { id: 'model.limit', title: t('Change the Spending Limit'), run: () => showSettings(t('US dollars')) },
];
