import type { UserEntry } from '$features/session/entries';
import type { SessionInfo } from '$lib/backend';

/** What the Sessions view and its dialogs show. */
class Picker {
  query = $state('');
  inTrash = $state(false);
  renaming = $state.raw<SessionInfo>();
  editing = $state.raw<UserEntry>();
}

export const picker = new Picker();
