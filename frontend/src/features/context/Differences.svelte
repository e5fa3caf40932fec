<script lang="ts">
  import Equal from '@lucide/svelte/icons/equal';
  import { VList } from 'virtua/svelte';
  import DiffBlock from '$features/timeline/DiffBlock.svelte';
  import type { Difference, Inspection } from '$lib/backend';
  import { formatInteger } from '$lib/format';
  import { t } from '$lib/i18n';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import BlockRow from './BlockRow.svelte';
  import { describeDifferences } from './words';

  const { inspection }: { inspection: Inspection } = $props();

  const looks = {
    added: { word: t('block|Added'), color: 'text-success' },
    removed: { word: t('block|Removed'), color: 'text-danger' },
    changed: { word: t('block|Changed'), color: 'text-warning' },
  };

  const { differences, since, step } = $derived(inspection);
  const rows = $derived(
    differences.map((each, index) => ({ ...each, key: `change:${step.eventId}:${index}` })),
  );
  const tally = $derived(describeDifferences(differences));

  function tokensOf({ kind, block, tokensBefore = 0 }: Difference): string {
    const tokens = formatInteger(block.tokens);
    return {
      added: `+${tokens}`,
      removed: `−${tokens}`,
      changed: `${formatInteger(tokensBefore)} → ${tokens}`,
    }[kind];
  }
</script>

{#if rows.length === 0}
  <EmptyState
    icon={Equal}
    title={since > 0 ? t('Nothing changed') : t('Nothing to compare with')}
    detail={since > 0
      ? t('This request holds the same blocks as step {step}.', { step: since })
      : t('This is the first request.')}
  />
{:else}
  <div class="flex h-full flex-col [--figures-width:--spacing(24)]">
    <p class="text-muted flex shrink-0 justify-between overflow-y-scroll px-3 pt-1.5 pb-0.5 text-xs">
      {tally}<span>{t('Tokens')}</span>
    </p>
    <div class="min-h-0 flex-1">
      <VList data={rows} getKey={(row) => row.key} itemSize={26} style="overflow-y: scroll">
        {#snippet children(row)}
          {const { key, kind, zone, block, diff } = $derived(row)}
          {#snippet changes()}{#if diff}<DiffBlock {key} {diff} folded={40} />{/if}{/snippet}
          <BlockRow {key} {zone} {block} body={diff && changes}>
            {#snippet lead()}
              <span class={['w-14 shrink-0 text-xs font-medium', looks[kind].color]}>{looks[kind].word}</span>
            {/snippet}
            <span class="w-(--figures-width) text-right whitespace-nowrap">{tokensOf(row)}</span>
          </BlockRow>
        {/snippet}
      </VList>
    </div>
  </div>
{/if}
