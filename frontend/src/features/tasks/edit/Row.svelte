<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- @component A labelled part of a card. In a narrow container the label goes above. -->
<div role="group" aria-label={label} class="grid grid-cols-1 gap-x-3 @md:grid-cols-[6.5em_minmax(0,1fr)]">
  <span class="text-muted text-sm leading-6 wrap-anywhere" aria-hidden="true">{label}</span>
  {@render children()}
</div>
