import { SvelteMap } from 'svelte/reactivity';
import type { Feed } from '$features/session/feed.svelte';
import { session } from '$features/session/session.svelte';
import { commands } from '$lib/commands.svelte';

/** How the user has arranged the timeline. Rows come and go as it scrolls, so they hold none of this. */
class TimelineView {
  /** Whether the timeline stays at its end as it grows. */
  following = $state(true);
  /** The event whose row is to be scrolled into view. */
  sought = $state<number>();
  /** The key of the row that was sought last. */
  marked = $state('');
  /** The event whose block the inspector is to show. */
  inspected = $state<number>();

  // Keys hold event ids, which no two sessions share.
  readonly #open = new SvelteMap<string, boolean>();
  readonly #lines = new SvelteMap<string, number>();

  isOpen(key: string, byDefault = false): boolean {
    return this.#open.get(key) ?? byDefault;
  }

  /** Following stops, since it would pull the row from under the pointer. */
  setOpen(key: string, open: boolean): void {
    this.following = false;
    this.#open.set(key, open);
  }

  /** How many lines of a long diff or output the user has asked for. */
  linesOf(key: string): number | undefined {
    return this.#lines.get(key);
  }

  setLines(key: string, lines: number): void {
    this.following = false;
    this.#lines.set(key, lines);
  }

  /** `feed` is the session that has the event. */
  reveal(eventId: number, feed = session.feed): void {
    void commands.run('view.agent');
    session.view(feed);
    this.following = false;
    this.sought = eventId;
  }

  inspect(eventId: number, feed: Feed | undefined = session.feed): void {
    session.inspect(feed);
    this.inspected = eventId;
    void commands.run('context.open');
  }
}

export const view = new TimelineView();
