import { session } from '$features/session/session.svelte';
import { type Command, inMenu } from '$lib/commands.svelte';
import { fork } from './actions';
import { picker } from './picker.svelte';

const stored = { group: 'session', enabled: () => session.info !== undefined };

export const sessionCommands: Command[] = inMenu('Agent', [
  { id: 'session.rename', title: 'Rename Session…', ...stored, run: () => (picker.renaming = session.info) },
  { id: 'session.fork', title: 'Fork Session', ...stored, run: () => fork(session.id) },
]);
