<script lang="ts">
  import type { ServerSummary } from '$lib/backend';
  import Spinner from '$lib/ui/Spinner.svelte';
  import { stateLooks } from './words';

  const { state }: Pick<ServerSummary, 'state'> = $props();

  const idle = $derived(state === 'disabled' || state === 'untrusted');
</script>

<!-- @component A dot for a server's state, which words beside it must also give. -->
<span class={['grid size-3 shrink-0 place-items-center', stateLooks[state].colour]}>
  {#if state === 'starting'}
    <Spinner size={12} />
  {:else}
    <span class={['size-2 rounded-full', idle ? 'border border-current' : 'bg-current']}></span>
  {/if}
</span>
