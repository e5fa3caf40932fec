<script lang="ts">
  import { untrack } from 'svelte';
  import { type ChildRun, spanOf } from '$features/session/children';
  import { latestOf } from '$features/session/entries';
  import type { Feed } from '$features/session/feed.svelte';
  import { provideFeed } from '$features/session/here';
  import EntryRow from '$features/timeline/EntryRow.svelte';
  import { view } from '$features/timeline/view.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Markdown from '$lib/markdown/Markdown.svelte';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';

  const { feed, run, live }: { feed: Feed; run: ChildRun; live: boolean } = $props();

  provideFeed(untrack(() => feed));

  /** These rows are not virtual, so only the last are shown. Earlier ones leave in batches, which seldom moves anything. */
  const batch = 20;

  const span = $derived(spanOf(feed.transcript, run));
  const from = $derived(span ? span.from.eventId : Infinity);
  const to = $derived(span?.to?.eventId ?? Infinity);
  /** The row above says how it ended, unless there is a problem to explain. */
  const entries = $derived(
    feed.transcript.entries.filter(
      (entry) => entry.eventId >= from && entry.eventId < to && (entry.kind !== 'ending' || entry.problem),
    ),
  );
  const earlier = $derived(Math.max(Math.floor(entries.length / batch) - 1, 0) * batch);
  const latest = $derived(latestOf(feed.transcript.entries));
  /** Most summaries are the last reply, which is in sight already. */
  const summary = $derived.by(() => {
    const text = run.ended?.text.trim();
    return entries.findLast((entry) => entry.kind === 'reply')?.text.trim() === text ? '' : text;
  });
</script>

<div class="mb-1 ml-1.5 flow-root border-l pl-3.5">
  {#if feed.failure}
    <Note tone="danger">{t('Its timeline can’t be shown. {problem}', { problem: feed.failure })}</Note>
    <Button class="my-1 h-6!" onclick={() => feed.catchUp()}>{t('Try again')}</Button>
  {:else if entries.length === 0}
    <p class="text-muted py-1 text-sm">
      {#if !feed.loaded}
        {t('Loading…')}
      {:else if run.ended?.problem}
        {said(run.ended.problem.cause)} {said(run.ended.problem.remedy)}
      {:else}
        {live ? t('It has not begun yet.') : t('It never began.')}
      {/if}
    </p>
  {/if}
  {#if earlier > 0}
    <Button variant="quiet" class="-ml-2.5" onclick={() => view.reveal(from, feed)}>
      {t('Open full-size for {n, plural, one {# earlier row} other {# earlier rows}}', { n: earlier })}
    </Button>
  {/if}
  {#each entries.slice(earlier) as entry (entry.key)}
    <EntryRow {entry} latest={entry.key === latest?.key} rewound={false} nested />
  {/each}
  {#if summary && (feed.loaded || feed.failure)}
    <p class="section-title pt-1">{t('Summary')}</p>
    <div class="py-1"><Markdown text={summary} /></div>
  {/if}
</div>
