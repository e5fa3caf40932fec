<script lang="ts">
  import type { HookEntry } from '$features/session/entries';
  import HookRow from './HookRow.svelte';

  const { hooks = [] }: { hooks?: HookEntry[] } = $props();
</script>

{#if hooks.length > 0}
  <div class="pl-5.5">
    {#each hooks as hook (hook.key)}<HookRow {hook} />{/each}
  </div>
{/if}
