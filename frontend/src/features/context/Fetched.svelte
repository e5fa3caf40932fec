<script lang="ts" generics="Value">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Layers from '@lucide/svelte/icons/layers';
  import type { Snippet } from 'svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import type { Remote } from './remote.svelte';

  const { remote, children }: { remote: Remote<Value>; children: Snippet<[NonNullable<Value>]> } = $props();
</script>

{#if remote.failure}
  <EmptyState icon={CircleAlert} title={t('The context can’t be shown')} detail={remote.failure}>
    <Button onclick={remote.retry}>{t('Try again')}</Button>
  </EmptyState>
{:else if remote.value}
  {@render children(remote.value)}
{:else if remote.fresh}
  <EmptyState
    icon={Layers}
    title={t('Nothing to send yet')}
    detail={t('Write a message to see the request that it makes.')}
  />
{:else}
  <Loading label={t('Loading the context')} />
{/if}
