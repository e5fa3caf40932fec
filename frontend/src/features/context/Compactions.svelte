<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import { VList } from 'virtua/svelte';
  import type { Compaction } from '$lib/backend';
  import { t } from '$lib/i18n';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import CompactionCard from './CompactionCard.svelte';

  const { compactions }: { compactions: Compaction[] } = $props();
</script>

{#if compactions.length === 0}
  <EmptyState
    icon={Archive}
    title={t('History has not been compacted')}
    detail={t(
      'It is when that saves cost or the window fills, and when you send /compact. The originals are always kept.',
    )}
  />
{:else}
  <VList data={compactions.toReversed()} getKey={({ eventId }) => eventId}>
    {#snippet children(compaction)}<CompactionCard {compaction} />{/snippet}
  </VList>
{/if}
