import { type Command, commands } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { trust } from './trust.svelte';

export const reviewTrust: Command = {
  id: 'trust.review',
  title: t('Folder Trust…'),
  menu: 'Agent',
  group: 'safety',
  enabled: () => trust.now !== undefined,
  run: async () => {
    await commands.run('view.agent');
    trust.reopened = true;
    trust.wantsFocus = true;
  },
};
