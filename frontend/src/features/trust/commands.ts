import { type Command, commands } from '$lib/commands.svelte';
import { trust } from './trust.svelte';

export const reviewTrust: Command = {
  id: 'trust.review',
  title: 'Folder Trust…',
  menu: 'Agent',
  group: 'safety',
  enabled: () => trust.now !== undefined,
  run: async () => {
    await commands.run('view.agent');
    trust.reopened = true;
    trust.wantsFocus = true;
  },
};
