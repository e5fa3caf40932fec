import type { Tab } from '../tab';
import type { EditorPane } from './pane.svelte';

const modifiers = ['Control', 'Alt', 'Meta'];

/** The pane's tabs as they were used before the walk began, and the one that it has reached. */
let walk: { order: Tab[]; reached?: Tab } | undefined;

/** Shows the tab that was used before the active one, or after it. Those passed on the way don't count as used. */
export function walkRecent(pane: EditorPane, by: 1 | -1): void {
  const order = walk && walk.reached === pane.active ? walk.order : pane.recent;
  const reached = pane.active && order.at((order.indexOf(pane.active) + by) % order.length);
  pane.show(reached, order);
  walk = { order, reached };
}

/** A walk lasts while its modifier is held. */
export function endWalksOnRelease(): void {
  document.addEventListener('keyup', ({ key }) => modifiers.includes(key) && (walk = undefined), true);
}
