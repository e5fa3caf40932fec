<script lang="ts">
  import { untrack } from 'svelte';
  import { onPush } from '$lib/backend';
  import '$lib/markdown/markdown.css';
  import { coveredBy } from '$lib/paths';
  import { awaited, followLinks } from './links';
  import { Page } from './page';
  import './page.css';
  import { headingNamed } from './render';

  /** `scrolled` is how far down the editor is, from 0 to 1. */
  const { path, text, scrolled }: { path: string; text: string; scrolled: number } = $props();

  function fill(root: HTMLElement): void {
    const page = new Page(root, path);

    $effect(() => {
      const source = text;
      untrack(() => page.show(source));
    });
    $effect(() => {
      const scroller = root.parentElement;
      scroller?.scrollTo({ top: scrolled * (scroller.scrollHeight - scroller.clientHeight) });
      if (awaited.heading?.path === path) headingNamed(root, awaited.heading.fragment)?.scrollIntoView();
      awaited.heading = undefined;
    });
    $effect(() => () => page.show(''));
    $effect(() => onPush('files', ({ paths = [] }) => page.reload(coveredBy(paths))));
    $effect(() =>
      followLinks(root, path, (fragment) => (headingNamed(root, fragment) ?? root).scrollIntoView()),
    );
  }
</script>

<article class="markdown page mx-auto max-w-200 px-6 py-5 normal-nums" {@attach fill}></article>
