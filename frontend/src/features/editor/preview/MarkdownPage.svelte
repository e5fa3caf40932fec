<script lang="ts" module>
  /** The heading that a followed link names, until its page is shown. */
  let awaited: { path: string; fragment: string } | undefined;
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { on } from 'svelte/events';
  import { onPush, openLink } from '$lib/backend';
  import '$lib/markdown/markdown.css';
  import { notices } from '$lib/notices.svelte';
  import { coveredBy } from '$lib/paths';
  import { tabs } from '../tabs.svelte';
  import { openPreview } from './commands';
  import { Page } from './page';
  import './page.css';
  import { destinationOf, headingNamed } from './render';
  import { hasPreview } from './tab';

  /** `scrolled` is how far down the editor is, from 0 to 1. */
  const { path, text, scrolled }: { path: string; text: string; scrolled: number } = $props();

  async function open(address: string, root: Element): Promise<void> {
    const destination = destinationOf(address, path);
    if (!destination) return;
    if ('web' in destination) return openLink(destination.web);
    if (destination.path === path) return (headingNamed(root, destination.fragment) ?? root).scrollIntoView();
    const line = Number(/^L(\d+)/.exec(destination.fragment)?.[1]);
    if (line || !hasPreview(destination.path)) return tabs.openFile(destination.path, line);
    awaited = destination;
    return openPreview(destination.path);
  }

  function fill(root: HTMLElement): void {
    const page = new Page(root, path);
    const follow = (event: MouseEvent): void => {
      const link = event.target instanceof Element ? event.target.closest('a') : null;
      if (!link) return;
      event.preventDefault();
      if (event.button <= 1) open(link.dataset.address ?? '', root).catch(notices.report);
    };

    $effect(() => {
      const source = text;
      untrack(() => page.show(source));
    });
    $effect(() => {
      const scroller = root.parentElement;
      scroller?.scrollTo({ top: scrolled * (scroller.scrollHeight - scroller.clientHeight) });
      if (awaited?.path === path) headingNamed(root, awaited.fragment)?.scrollIntoView();
      awaited = undefined;
    });
    $effect(() => () => page.show(''));
    $effect(() => onPush('files', ({ paths = [] }) => page.reload(coveredBy(paths))));
    $effect(() => on(root, 'click', follow));
    $effect(() => on(root, 'auxclick', follow));
  }
</script>

<article class="markdown page mx-auto max-w-200 px-6 py-5 normal-nums" {@attach fill}></article>
