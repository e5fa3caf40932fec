<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<div role="group" aria-label={label} class="flex flex-col gap-1">
  <span class="text-sm font-medium" aria-hidden="true">{label}</span>
  <div class="field h-auto py-0.5">{@render children()}</div>
</div>
