import { SvelteMap } from 'svelte/reactivity';
import { Remote } from '$features/context/remote.svelte';
import { session } from '$features/session/session.svelte';
import { type Authority, backend } from '$lib/backend';
import { filterAudit } from './rows';

/** The audit of the session on screen. Its filters outlast a look at another tab. */
class Audit {
  readonly entries = new Remote(
    () => String(session.transcript.lastId),
    (id) => backend.undo.Audit(id),
  );
  by = $state<Authority | ''>('');
  text = $state('');
  /** How many files an entry shows, by its event, where the user has asked for more. */
  readonly filesShown = new SvelteMap<number, number>();

  readonly shown = $derived(filterAudit(this.entries.value ?? [], this.by, this.text.trim()));

  clearFilters(): void {
    this.by = '';
    this.text = '';
  }
}

export const audit = new Audit();
