<script lang="ts">
  import type { Span } from './highlight';

  const { spans }: { spans: Span[] } = $props();
</script>

{#each spans as { text, classes }, index (index)}{#if classes}<span class={classes}>
      {text}
    </span>{:else}{text}{/if}{/each}
