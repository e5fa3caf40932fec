<script lang="ts">
  import LineCounts from '$features/changes/LineCounts.svelte';
  import { secondsSince } from '$features/timeline/clock';
  import { formatCost, formatDuration, formatSeconds, formatTokens } from '$lib/format';
  import { t } from '$lib/i18n';
  import CheckTally from './CheckTally.svelte';
  import { type EntryStanding, lowest } from './standing';

  interface Props {
    entry: EntryStanding;
    all: EntryStanding[];
    costSoFar?: number;
  }

  const { entry, all, costSoFar }: Props = $props();

  const { ended, since, number } = $derived(entry);
  const result = $derived(ended?.result);
  const cost = $derived(result ? result.cost : costSoFar);
  const cheapest = $derived(lowest(all, ({ result }) => result.cost) === number);
  const fastest = $derived(lowest(all, ({ result }) => result.durationMs) === number);
</script>

{#snippet badge(word: string)}
  <span class="bg-selected rounded-sm px-1 text-xs">{word}</span>
{/snippet}

<dl
  class="[&>dt]:text-muted grid grid-cols-[auto_1fr] content-start gap-x-4 gap-y-0.5 text-sm [&>dd]:flex [&>dd]:flex-wrap [&>dd]:items-center [&>dd]:gap-x-2"
>
  <dt>{t('Changes')}</dt>
  <dd>
    {#if ended}
      {t('{n, plural, one {# file} other {# files}}', { n: ended.files })}
      <LineCounts added={ended.added} removed={ended.removed} />
    {:else}–{/if}
  </dd>
  <dt>{t('Checks')}</dt>
  <dd>
    {#if result?.checks}<CheckTally checks={result.checks} />{:else}–{/if}
  </dd>
  <dt>{t('Cost')}</dt>
  <dd>
    {cost ? formatCost(cost) : '–'}
    {#if cheapest}{@render badge(t('cheapest'))}{/if}
  </dd>
  <dt>{t('Tokens')}</dt>
  <dd>
    {result
      ? t('{input} in, {output} out', {
          input: formatTokens(result.usage.inputTokens),
          output: formatTokens(result.usage.outputTokens),
        })
      : '–'}
  </dd>
  <dt>{t('Time')}</dt>
  <dd>
    {#if result}{formatDuration(result.durationMs)}{:else if since}{formatSeconds(
        secondsSince(since),
      )}{:else}–{/if}
    {#if fastest}{@render badge(t('fastest'))}{/if}
  </dd>
</dl>
