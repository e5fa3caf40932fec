import { SvelteSet } from 'svelte/reactivity';
import { draft } from '$features/session/draft.svelte';
import { session } from '$features/session/session.svelte';
import { slash } from '$features/session/slash.svelte';
import { backend, type Overview, type ZoneName } from '$lib/backend';
import { Remote } from './remote.svelte';

export type InspectorView = 'outline' | 'changes' | 'raw' | 'compactions';
/** A step's number, the latest step whichever that is, or the request that is yet to be sent. */
type Place = number | 'latest' | 'next';

const typingPauseMs = 200;

/** Which request the user is looking at, and how. The tab and the side bar share it, and it outlives both. */
class Inspector {
  /** The session that is inspected, which may be a sub-agent's. */
  readonly id = $derived(session.inspected?.id ?? '');
  readonly transcript = $derived(session.inspected?.transcript ?? session.transcript);
  #chosen = $state.raw<{ session: string; place: Place }>();
  readonly #place = $derived(this.#chosen?.session === this.id ? this.#chosen.place : 'latest');
  /** The draft as of the last pause in typing. */
  #draft = $state('');
  #previews = $state(0);

  view = $state<InspectorView>('outline');
  /** The event whose block the outline is to scroll to. */
  sought = $state<number>();
  /** The event whose blocks were sought last. */
  marked = $state<number>();
  /** The prefix begins folded, since it is the same at most steps. */
  readonly foldedZones = new SvelteSet<ZoneName>(['prefix']);
  readonly openBlocks = new SvelteSet<string>();

  readonly steps = $derived(this.transcript.step);
  readonly following = $derived(this.#place === 'latest');
  readonly previewing = $derived(this.#place === 'next');
  readonly step = $derived(typeof this.#place === 'number' ? this.#place : this.steps);

  readonly overview = new Remote(
    () => `${this.transcript.overviewId}`,
    (id) => backend.agent.Overview(id),
    () => session.inspected,
  );
  readonly inspection = new Remote(
    () => {
      const { lastId, overviewId } = this.transcript;
      if (this.previewing) return `next ${this.#previews} ${lastId} ${this.#draft}`;
      // Usage and milestones reach a step after it was sent, but none once the next has begun.
      return `${this.step} ${this.step < this.steps || overviewId}`;
    },
    (id) => (this.previewing ? backend.agent.Preview(id, this.#draft) : backend.agent.Context(id, this.step)),
    () => session.inspected,
  );

  /** The overview has every step's figures at hand, so these keep up with a drag. */
  readonly figures = $derived.by(() => {
    const fetched = this.inspection.value?.step;
    if (this.previewing) return fetched?.eventId === 0 ? fetched : undefined;
    return this.overview.value?.steps.find(({ number }) => number === this.step) ?? fetched;
  });
  readonly pinned = $derived(new SvelteSet(this.overview.value?.pinned));
  readonly dropped = $derived(new SvelteSet(this.overview.value?.dropped));

  /** Keeps the data up to date while the calling component is mounted. */
  watch(): void {
    $effect(() => this.overview.follow());
    $effect(() => this.inspection.follow());
    $effect(() => {
      const message = this.#message;
      const timer = setTimeout(() => (this.#draft = message), typingPauseMs);
      return () => clearTimeout(timer);
    });
  }

  /** Going to the latest step follows the session again. */
  go(step: number): void {
    this.#choose(step < this.steps ? Math.max(step, 1) : 'latest');
  }

  preview(): void {
    this.#draft = this.#message;
    // Files and settings change with no event, so each asking fetches anew.
    this.#previews++;
    this.#choose('next');
    if (this.view === 'raw' || this.view === 'compactions') this.view = 'outline';
  }

  /** Shows the first request that an event had a part in: its block, or what a snip changed. */
  reveal(eventId: number, { steps, compactions }: Overview): void {
    const first = steps.find((step) => step.eventId > eventId && !step.summary);
    if (first) this.#choose(first.number);
    else this.preview();
    const snip = compactions.some((each) => each.eventId === eventId && !each.archive);
    this.view = snip ? 'changes' : 'outline';
    this.foldedZones.delete('history');
    if (!snip) this.sought = this.marked = eventId;
  }

  /** The model never sees a command. */
  get #message(): string {
    if (session.inspected?.parent) return session.inspected.note.trim();
    return slash.isCommand(draft.text) ? '' : draft.text.trim();
  }

  #choose(place: Place): void {
    this.#chosen = { session: this.id, place };
    this.sought = this.marked = undefined;
  }
}

export const inspector = new Inspector();
