<script lang="ts">
  import GitFork from '@lucide/svelte/icons/git-fork';
  import { session } from '$features/session/session.svelte';
  import { t } from '$lib/i18n';
  import { notices } from '$lib/notices.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { fork } from './actions';

  const { step }: { step: number } = $props();
</script>

{#if step <= session.transcript.step}
  <IconButton
    icon={GitFork}
    label={t('Fork after step {step}', { step })}
    onclick={() => fork(session.id, step).catch(notices.report)}
  />
{/if}
