import { SvelteSet } from 'svelte/reactivity';
import { coalesced } from '$lib/turns';
import { session } from '$features/session/session.svelte';
import { backend, type Inspection, type ZoneName } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';

/** Which request the user is looking at, and how. It outlives the panel. */
class Inspector {
  #pinned = $state.raw({ session: '', step: 0 });
  #fetched = $state.raw<{ session: string; inspection: Inspection | null; failure: string }>();
  readonly #current = $derived(this.#fetched?.session === session.id ? this.#fetched : undefined);

  /** The prefix begins folded, since it is the same at every step. */
  readonly foldedZones = new SvelteSet<ZoneName>(['prefix']);
  readonly openBlocks = new SvelteSet<string>();

  readonly steps = $derived(session.transcript.step);
  readonly following = $derived(this.#pinned.session !== session.id);
  readonly step = $derived(this.following ? this.steps : this.#pinned.step);
  /** The last one fetched, which stays on screen while the next is on its way. */
  readonly inspection = $derived(this.#current?.inspection);
  readonly failure = $derived(this.#current?.failure ?? '');
  /** Changes when there is something new to fetch: another request, or the usage of this one. */
  readonly wanted = $derived(`${session.id} ${this.step} ${session.transcript.answeredStep >= this.step}`);

  /** Going to the latest step follows the session again. */
  go(step: number): void {
    this.#pinned = { session: step < this.steps ? session.id : '', step: Math.max(step, 1) };
  }

  readonly load = coalesced(async () => {
    const { id } = session;
    if (this.step === 0) return;
    try {
      this.#fetched = { session: id, inspection: await backend.agent.Context(id, this.step), failure: '' };
    } catch (reason) {
      this.#fetched = { session: id, inspection: null, failure: messageOf(reason) };
    }
  });
}

export const inspector = new Inspector();
