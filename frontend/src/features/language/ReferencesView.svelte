<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import TextSearch from '@lucide/svelte/icons/text-search';
  import { t } from '$lib/i18n';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import ListFrame from './ListFrame.svelte';
  import PlaceList from './PlaceList.svelte';
  import { references } from './references.svelte';
  import { openPlace } from './source.svelte';

  const { name, places, finding } = $derived(references);
</script>

{#snippet bar()}
  <p class="text-muted truncate text-sm" role="status">
    {t('{name}: {n, plural, one {# place} other {# places}}', { name, n: places.length })}
  </p>
{/snippet}

<ListFrame bar={places.length > 0 ? bar : undefined}>
  {#if finding.busy}
    <Loading label={t('Looking for {name}', { name })} />
  {:else if finding.problem}
    <EmptyState icon={CircleAlert} title={t('No references were found')} detail={finding.problem} />
  {:else if places.length > 0}
    <PlaceList label={t('References')} {places} onopen={openPlace}>
      {#snippet line({ range, before, match, after })}
        <span class="text-muted min-w-6 text-right text-sm">{range.start.line}</span>
        <span class="truncate pl-1 font-mono text-sm">
          {before}<mark class="bg-warning/20 rounded-xs text-inherit">{match}</mark>{after}
        </span>
      {/snippet}
    </PlaceList>
  {:else if name}
    <EmptyState
      icon={TextSearch}
      title={t('No references were found')}
      detail={t('The language server knows of no use of {name}.', { name })}
    />
  {:else}
    <EmptyState
      icon={TextSearch}
      title={t('No references yet')}
      detail={t('Put the cursor on a name, and choose Find All References in the Go menu.')}
    />
  {/if}
</ListFrame>
