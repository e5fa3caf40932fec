<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CirclePause from '@lucide/svelte/icons/circle-pause';
  import Spinner from '$lib/ui/Spinner.svelte';
  import type { EntryState } from './standing';
  import { stateWord } from './words';

  const { state }: { state: EntryState } = $props();
</script>

<span role="img" aria-label={stateWord(state)} title={stateWord(state)} class="text-muted flex shrink-0">
  {#if state === 'preparing' || state === 'working'}
    <Spinner />
  {:else if state === 'done'}
    <CircleCheck size={14} />
  {:else if state === 'error'}
    <CircleAlert size={14} class="text-danger" />
  {:else}
    <CirclePause size={14} class="text-warning" />
  {/if}
</span>
