<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import type { Zone } from '$lib/backend';
  import { t } from '$lib/i18n';
  import BlockRow from './BlockRow.svelte';
  import { inspector } from './inspector.svelte';
  import Shares from './Shares.svelte';
  import ZoneRow from './ZoneRow.svelte';
  import { outline } from './zones';

  const { zones }: { zones: Zone[] } = $props();

  let list = $state<VListHandle>();
  const rows = $derived(outline(zones, (zone) => inspector.foldedZones.has(zone)));
  const absent = $derived(
    inspector.marked !== undefined &&
      inspector.inspection.fresh &&
      !zones.some(({ blocks }) => blocks.some(({ eventId }) => eventId === inspector.marked)),
  );

  async function seek(eventId: number): Promise<void> {
    inspector.sought = undefined;
    const index = rows.findIndex(({ block }) => block?.eventId === eventId);
    const row = rows[index];
    if (!row) return;
    inspector.openBlocks.add(row.key);
    await tick();
    list?.scrollToIndex(index, { align: 'start', offset: -28 });
  }

  $effect(() => {
    const { sought } = inspector;
    if (sought !== undefined && inspector.inspection.fresh) untrack(() => void seek(sought));
  });
</script>

<div
  class="flex h-full flex-col [--figures-width:--spacing(42)] [--figures:--spacing(13)_--spacing(12)_--spacing(17)]"
>
  {#if absent}
    <p role="status" class="text-muted border-b px-3 py-1.5 text-sm">
      {t('That entry has no block of its own in this request: a compaction or its undoing came first.')}
    </p>
  {/if}
  <div class="text-muted flex shrink-0 items-center overflow-y-scroll px-3 pt-1.5 text-xs" aria-hidden="true">
    <span class="min-w-0 flex-1 truncate">{t('Shares are estimates')}</span>
    <span class="grid grid-cols-(--figures) text-right">
      <span>{t('Tokens')}</span><span>{t('Cached')}</span><span>{t('Cost')}</span>
    </span>
  </div>
  <div class="min-h-0 flex-1">
    <VList bind:this={list} data={rows} getKey={(row) => row.key} itemSize={26} style="overflow-y: scroll">
      {#snippet children({ key, zone, block })}
        {#if block}
          <BlockRow {key} zone={zone.name} {block}><Shares blocks={[block]} /></BlockRow>
        {:else}
          <ZoneRow {zone} />
        {/if}
      {/snippet}
    </VList>
  </div>
</div>
