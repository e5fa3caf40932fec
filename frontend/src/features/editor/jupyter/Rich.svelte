<script lang="ts">
  import { untrack } from 'svelte';
  import '$lib/markdown/markdown.css';
  import { notices } from '$lib/notices.svelte';
  import { Page } from '../preview/page';
  import '../preview/page.css';
  import { typeset } from './rich';

  interface Props {
    /** The notebook's, from which the paths of images lead. */
    path: string;
    text: string;
    render: (text: string) => DocumentFragment;
  }

  const { path, text, render }: Props = $props();

  function fill(root: HTMLElement): void {
    const page = untrack(() => new Page(root, path, render));
    $effect(() => {
      const source = text;
      untrack(() => page.show(source));
      typeset(root).catch(notices.report);
    });
    $effect(() => () => page.show(''));
  }
</script>

<!-- @component Markdown or HTML that can neither run nor fetch anything. -->
<div class="markdown page normal-nums" {@attach fill}></div>
