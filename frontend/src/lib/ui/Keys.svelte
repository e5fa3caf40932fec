<script lang="ts">
  import { commands, keysOf } from '../commands.svelte';

  const { command }: { command: string } = $props();

  const keys = $derived(keysOf(commands.find(command)));
</script>

{#if keys}
  <kbd class="bg-chrome text-muted shrink-0 rounded-sm border px-1.5 py-px font-sans text-xs">{keys}</kbd>
{/if}
