<script lang="ts">
  import GitFork from '@lucide/svelte/icons/git-fork';
  import { session } from '$features/session/session.svelte';
  import { notices } from '$lib/notices.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { fork } from './actions';

  const { step }: { step: number } = $props();
</script>

{#if step <= session.transcript.step}
  <IconButton
    icon={GitFork}
    label="Fork after step {step}"
    onclick={() => fork(session.id, step).catch(notices.report)}
  />
{/if}
