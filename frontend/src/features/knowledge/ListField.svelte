<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<div role="group" aria-label={label} class="flex flex-col gap-1">
  <span class="text-sm font-medium" aria-hidden="true">{label}</span>
  <div
    class="field outline-accent h-auto py-0.5 -outline-offset-1 has-[input:focus]:outline-2 [&_input]:border-transparent! [&_input]:outline-none!"
  >
    {@render children()}
  </div>
</div>
