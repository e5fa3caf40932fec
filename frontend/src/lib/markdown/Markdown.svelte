<script lang="ts">
  import { mount, unmount } from 'svelte';
  import type { Attachment } from 'svelte/attachments';
  import { openLink } from '$lib/backend';
  import { notices } from '$lib/notices.svelte';
  import { type Block, BlockStream, splitBlocks } from './blocks';
  import CodeBlock from './CodeBlock.svelte';
  import './markdown.css';
  import { renderBlock } from './render';

  interface Props {
    text: string;
    /** While set, `text` may only grow. */
    streaming?: boolean;
  }

  const { text, streaming = false }: Props = $props();

  const stream = new BlockStream();
  const blocks = $derived(streaming ? stream.update(text) : splitBlocks(text));

  function follow(event: MouseEvent, address: string): void {
    event.preventDefault();
    if (event.button <= 1) openLink(address).catch(notices.report);
  }

  function rendered(block: Block): Attachment {
    return (element) => {
      element.replaceChildren(renderBlock(block));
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
    };
  }
</script>

<div class="markdown">
  {#each blocks as block, index (index)}
    {#if block.type === 'code'}
      <CodeBlock
        code={block.text}
        info={block.lang ?? ''}
        growing={streaming && index === blocks.length - 1}
      />
    {:else}
      <div {@attach rendered(block)}></div>
    {/if}
  {/each}
</div>
