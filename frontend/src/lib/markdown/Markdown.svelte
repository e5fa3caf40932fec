<script lang="ts">
  import { BlockStream, splitBlocks } from './blocks';
  import CodeBlock from './CodeBlock.svelte';
  import './markdown.css';
  import Prose from './Prose.svelte';

  interface Props {
    text: string;
    /** While set, `text` may only grow. */
    streaming?: boolean;
  }

  const { text, streaming = false }: Props = $props();

  const stream = new BlockStream();
  const blocks = $derived(streaming ? stream.update(text) : splitBlocks(text));
</script>

<div class="markdown normal-nums">
  {#each blocks as block, index (index)}
    {#if block.type === 'code'}
      <CodeBlock
        code={block.text}
        info={block.lang ?? ''}
        growing={streaming && index === blocks.length - 1}
      />
    {:else}
      <Prose {block} />
    {/if}
  {/each}
</div>
