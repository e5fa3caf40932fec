import { getContext, setContext } from 'svelte';
import type { Feed } from './feed.svelte';

const key = Symbol('feed');

/** Makes the rows below belong to a session. */
export function provideFeed(feed: Feed): void {
  setContext(key, feed);
}

/** The session that a row belongs to, which in a nested timeline is not the shown one. Call it as the row is made. */
export function feedHere(): Feed {
  return getContext(key);
}
