import { on } from 'svelte/events';
import { openLink } from '$lib/backend';
import { notices } from '$lib/notices.svelte';
import { tabs } from '../tabs.svelte';
import { openPreview } from './commands';
import { destinationOf } from './render';
import { hasPreview } from './tab';

/** The heading that a followed link names, until its page is shown. */
export const awaited: { heading?: { path: string; fragment: string } } = {};

/** Opens the links under an element that shows the file at `path`, until the returned function is called. */
export function followLinks(
  root: Element,
  path: string,
  showHeading: (fragment: string) => void,
): () => void {
  async function open(address: string): Promise<void> {
    const destination = destinationOf(address, path);
    if (!destination) return;
    if ('web' in destination) return openLink(destination.web);
    if (destination.path === path) return showHeading(destination.fragment);
    const line = Number(/^L(\d+)/.exec(destination.fragment)?.[1]);
    if (line || !hasPreview(destination.path)) return tabs.openFile(destination.path, line);
    awaited.heading = destination;
    return openPreview(destination.path);
  }

  function follow(event: Event): void {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    if (!link) return;
    event.preventDefault();
    if ((event as MouseEvent).button <= 1) open(link.dataset.address ?? '').catch(notices.report);
  }

  const stops = ['click', 'auxclick'].map((type) => on(root, type, follow));
  return () => stops.forEach((stop) => stop());
}
