import { openLink } from '$lib/backend';
import { notices } from '$lib/notices.svelte';

function follow(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a[href]') : null;
  const address = link?.getAttribute('href');
  if (!address || address.startsWith('#') || event.defaultPrevented || event.button > 1) return;
  event.preventDefault();
  openLink(address).catch(notices.report);
}

/** Sends a link that no part of the page has handled to the browser, since the window has no way back. */
export function keepLinksOutside(): void {
  window.addEventListener('click', follow);
  window.addEventListener('auxclick', follow);
}
