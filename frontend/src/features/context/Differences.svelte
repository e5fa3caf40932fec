<script lang="ts">
  import Equal from '@lucide/svelte/icons/equal';
  import { VList } from 'virtua/svelte';
  import DiffBlock from '$features/timeline/DiffBlock.svelte';
  import type { Difference, Inspection } from '$lib/backend';
  import { count, formatInteger } from '$lib/format';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import BlockRow from './BlockRow.svelte';

  const { inspection }: { inspection: Inspection } = $props();

  const looks = {
    added: { word: 'Added', color: 'text-success' },
    removed: { word: 'Removed', color: 'text-danger' },
    changed: { word: 'Changed', color: 'text-warning' },
  };

  const { differences, since, step } = $derived(inspection);
  const rows = $derived(
    differences.map((each, index) => ({ ...each, key: `change:${step.eventId}:${index}` })),
  );
  const tally = $derived(
    Object.keys(looks)
      .map((kind) => ({ kind, amount: differences.filter((each) => each.kind === kind).length }))
      .filter(({ amount }) => amount > 0)
      .map(
        ({ kind, amount }, index) =>
          `${index === 0 ? count(amount, 'block') : formatInteger(amount)} ${kind}`,
      )
      .join(', '),
  );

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
    title={since > 0 ? 'Nothing changed' : 'Nothing to compare with'}
    detail={since > 0 ? `This request holds the same blocks as step ${since}.` : 'This is the first request.'}
  />
{:else}
  <div class="flex h-full flex-col [--figures-width:96px]">
    <p class="text-muted flex shrink-0 justify-between overflow-y-scroll px-3 pt-1.5 pb-0.5 text-xs">
      {tally}<span>Tokens</span>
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
