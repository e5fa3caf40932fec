import { session } from '$features/session/session.svelte';
import { type Command, inMenu } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { fork } from './actions';
import { picker } from './picker.svelte';

const stored = { group: 'session', enabled: () => session.info !== undefined };

export const sessionCommands: Command[] = inMenu('Agent', [
  {
    id: 'session.rename',
    title: t('Rename Session…'),
    ...stored,
    run: () => (picker.renaming = session.info),
  },
  { id: 'session.fork', title: t('Fork Session'), ...stored, run: () => fork(session.id) },
]);
