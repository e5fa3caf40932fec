<script lang="ts">
  import type { Snippet } from 'svelte';

  const { parts }: { parts: (string | Snippet)[] } = $props();
</script>

{#each parts as part, index (index)}{#if typeof part === 'string'}{part}{:else}{@render part()}{/if}{/each}
