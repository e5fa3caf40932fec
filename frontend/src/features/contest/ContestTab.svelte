<script lang="ts">
  import Columns3 from '@lucide/svelte/icons/columns-3';
  import { session } from '$features/session/session.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Comparison from './Comparison.svelte';
  import { standingOf } from './standing';

  const { sessionId, contest }: { sessionId: string; contest: string } = $props();

  const standing = $derived(standingOf(session.transcript, contest));
</script>

{#if standing}
  <Comparison {standing} />
{:else if session.id === sessionId}
  <Loading label={t('Loading the entries')} />
{:else}
  <EmptyState
    icon={Columns3}
    title={t('This best of N is in another session')}
    detail={t('Go to that session to compare its entries.')}
  >
    <Button onclick={() => session.show(sessionId)}>{t('Go to the session')}</Button>
  </EmptyState>
{/if}
