// The review's own keys. They are plain letters, so they count only while it has the focus.
import { session } from '$features/session/session.svelte';
import { t } from '$lib/i18n';
import { matchesShortcut } from '$lib/shortcut';
import { type Place, review } from './review.svelte';

function stopsIn(list: HTMLElement): HTMLElement[] {
  return [...list.querySelectorAll<HTMLElement>('[data-stop]')];
}

function step(list: HTMLElement, by: 1 | -1): void {
  const stops = stopsIn(list);
  const here = stops.findLastIndex((stop) => stop.contains(document.activeElement));
  stops[here + by]?.focus();
}

/** On a line, that line; on a hunk or a file, its first. */
function comment(list: HTMLElement): void {
  const stops = stopsIn(list);
  const here = stops.findLastIndex((stop) => stop.contains(document.activeElement));
  if (here >= 0)
    stops
      .slice(here)
      .find((stop) => stop.dataset.stop === 'line')
      ?.click();
}

/** With the focus on the list itself, nothing shows which change is meant. */
function settle(action: 'keep' | 'undo', list: HTMLElement): void {
  if (!session.elsewhere && document.activeElement !== list) void review.settle(action);
}

export const reviewKeys = [
  { key: 'N', label: t('change|Next'), run: () => review.move(1) },
  { key: 'P', label: t('change|Previous'), run: () => review.move(-1) },
  { key: 'K', label: t('Keep'), run: (list: HTMLElement) => settle('keep', list) },
  { key: 'U', label: t('Undo'), run: (list: HTMLElement) => settle('undo', list) },
  { key: 'C', label: t('verb|Comment'), run: comment },
];

export function handleReviewKey(event: KeyboardEvent, list: HTMLElement): void {
  if (event.target instanceof HTMLTextAreaElement) return;
  const pressed = reviewKeys.find(({ key }) => matchesShortcut(event, `Key${key}`));
  const arrow = ['ArrowUp', 'ArrowDown'].findIndex((key) => matchesShortcut(event, key));
  // A key that is held down may move, but not pass verdicts on changes unseen.
  if (pressed && (!event.repeat || 'NP'.includes(pressed.key))) void pressed.run(list);
  else if (arrow >= 0 && event.target !== list) step(list, arrow === 0 ? -1 : 1);
  else return;
  event.preventDefault();
}

/** Makes an element take the focus, and come into sight, when its place is sought. */
export function focusWhenSought({ path, hunk }: Place): (element: HTMLElement) => (() => void) | undefined {
  return (element) => {
    if (review.sought?.path !== path || review.sought.hunk !== hunk) return undefined;
    // The list hides a section until it has measured it, and nothing hidden takes the focus.
    let frame = requestAnimationFrame(function arrive() {
      element.focus({ preventScroll: true });
      if (document.activeElement !== element) return void (frame = requestAnimationFrame(arrive));
      if (hunk) element.scrollIntoView({ block: 'center' });
      review.sought = undefined;
    });
    return () => cancelAnimationFrame(frame);
  };
}
