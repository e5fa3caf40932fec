<script lang="ts">
  import Columns3 from '@lucide/svelte/icons/columns-3';
  import LineCounts from '$features/changes/LineCounts.svelte';
  import { feedHere } from '$features/session/here';
  import type { RowProps } from '$features/session/rows';
  import { formatCost } from '$lib/format';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import CheckTally from './CheckTally.svelte';
  import { openContest } from './commands';
  import { standingOf } from './standing';
  import StateMark from './StateMark.svelte';
  import { progressWords } from './words';

  const { event }: RowProps<'contest_started'> = $props();

  const feed = feedHere();
  const standing = $derived(standingOf(feed.transcript, event.data.contest));
  const title = $derived(t('Best of {n}', { n: event.data.entries.length }));
</script>

{#if standing}
  <section aria-label={title} class="mt-3 mb-1.5 overflow-hidden rounded-lg border">
    <div class="bg-hover px-3 py-2">
      <p class="text-muted flex items-center gap-1.5 text-xs font-medium"><Columns3 size={12} />{title}</p>
      <p class="line-clamp-6 wrap-anywhere whitespace-pre-wrap normal-nums">{standing.request}</p>
    </div>
    <ol class="px-3 py-1.5 text-sm">
      {#each standing.entries as { number, title, state, ended } (number)}
        <li class="flex h-6 items-center gap-2">
          <span class="text-muted">{number}</span>
          <StateMark {state} />
          <span
            class={[
              'min-w-0 flex-1 truncate normal-nums',
              standing.decided?.kept === number && 'font-semibold',
            ]}
            {title}
          >
            {title}
          </span>
          {#if ended}
            {const { checks, cost } = $derived(ended.result)}
            <LineCounts added={ended.added} removed={ended.removed} />
            {#if checks}<span class="text-xs"><CheckTally {checks} /></span>{/if}
            {#if cost}<span class="text-muted text-xs">{formatCost(cost)}</span>{/if}
          {/if}
        </li>
      {/each}
    </ol>
    <div class="flex items-center gap-2 border-t py-1.5 pr-1.5 pl-3">
      <p class="text-muted min-w-0 flex-1 text-sm">{progressWords(standing)}</p>
      <Button
        variant={standing.decided || standing.running ? 'secondary' : 'primary'}
        onclick={() => openContest(feed.id, standing.id)}
      >
        {t('Compare')}
      </Button>
    </div>
  </section>
{/if}
