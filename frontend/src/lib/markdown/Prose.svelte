<script lang="ts">
  import { mount, unmount } from 'svelte';
  import { openLink } from '$lib/backend';
  import { notices } from '$lib/notices.svelte';
  import type { Block } from './blocks';
  import CodeBlock from './CodeBlock.svelte';
  import { htmlOf, safeNodes } from './render';

  const { block }: { block: Block } = $props();

  // A block that is read again but looks the same keeps its nodes, and the user's selection in them.
  const html = $derived(htmlOf(block));

  function follow(event: MouseEvent, address: string): void {
    event.preventDefault();
    if (event.button <= 1) openLink(address).catch(notices.report);
  }

  function fill(element: Element): () => void {
    element.replaceChildren(safeNodes(html));
    for (const link of element.querySelectorAll('a')) {
      link.onclick = (event) => follow(event, link.href);
      link.onauxclick = link.onclick;
    }
    const nestedCode = [...element.querySelectorAll('pre')].map((pre) => {
      const target = document.createElement('div');
      pre.replaceWith(target);
      return mount(CodeBlock, { target, props: { code: pre.textContent, info: pre.title } });
    });
    return () => nestedCode.forEach((component) => void unmount(component));
  }
</script>

<div {@attach fill}></div>
