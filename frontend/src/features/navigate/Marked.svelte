<script lang="ts">
  import { stretches } from './query';

  const { text, marks = [] }: { text: string; marks?: readonly number[] } = $props();
</script>

{#each stretches(text, marks) as part, index (index)}{#if part.marked}<mark
      class="text-accent bg-transparent font-semibold"
    >
      {part.text}
    </mark>{:else}{part.text}{/if}{/each}
