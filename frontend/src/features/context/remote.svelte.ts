import type { Feed } from '$features/session/feed.svelte';
import { session } from '$features/session/session.svelte';
import { messageOf } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';

/** A redaction makes all that was fetched before it void. */
const logOf = (feed?: Feed): string => `${feed?.id} ${feed?.edition} ${session.feed?.edition}`;

/** Something fetched about the shown session, or another. The last answer stays on screen while the next is on its way. */
export class Remote<Value> {
  #answer = $state.raw<{ log: string; wanted: string; value?: Value; failure: string }>();
  readonly #current = $derived.by(() =>
    this.#answer?.log === logOf(this.#feed()) ? this.#answer : undefined,
  );
  readonly #feed: () => Feed | undefined;
  readonly #wanted: () => string;
  readonly #fetch: (session: string) => Promise<Value>;

  readonly value = $derived(this.#current?.value);
  readonly failure = $derived(this.#current?.failure ?? '');

  /** `wanted` gives another string whenever there is something new to fetch. */
  constructor(wanted: () => string, fetch: (session: string) => Promise<Value>, feed = () => session.feed) {
    this.#feed = feed;
    this.#wanted = wanted;
    this.#fetch = fetch;
  }

  get fresh(): boolean {
    return this.#current?.wanted === this.#wanted();
  }

  /** Call it in an effect: the value is kept up to date for as long as that lives. */
  follow(): void {
    if (!this.fresh && this.#feed()?.loaded) void this.#refresh();
  }

  retry = (): void => {
    this.#answer = undefined;
  };

  readonly #refresh = coalesced(async () => {
    if (this.fresh) return;
    const asked = { log: logOf(this.#feed()), wanted: this.#wanted() };
    const began = performance.now();
    try {
      this.#answer = { ...asked, value: await this.#fetch(this.#feed()?.id ?? ''), failure: '' };
    } catch (reason) {
      this.#answer = { ...asked, failure: messageOf(reason) };
    }
    // A long session is slow to survey, and a run asks for that at every step. The run comes first.
    if (session.running) await new Promise((resolve) => setTimeout(resolve, performance.now() - began));
  });
}
