<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import { tick, untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { type Entry, lastCall, latestOf, locate, unfolded } from '$features/session/entries';
  import type { Feed } from '$features/session/feed.svelte';
  import { provideFeed } from '$features/session/here';
  import { session } from '$features/session/session.svelte';
  import { t } from '$lib/i18n';
  import EntryRow from './EntryRow.svelte';
  import { Follower } from './follower.svelte';
  import { view } from './view.svelte';
  import Working from './Working.svelte';

  const { feed }: { feed: Feed } = $props();

  provideFeed(untrack(() => feed));
  const { entries } = $derived(feed.transcript);

  const follower = new Follower();
  const latest = $derived(latestOf(entries));
  const openFolds = $derived(feed.transcript.folds.filter((key) => view.isOpen(key)));
  /** The rows of an open fold join the list, so that a long one is rendered only as it scrolls. */
  const shown = $derived(openFolds.length > 0 ? withFolds(openFolds) : entries);
  const live = $derived(openFolds.length > 0 ? new Set(entries.map(({ key }) => key)) : undefined);
  let list = $state<VirtualizerHandle>();

  // virtua turns pointer events off while scrolling, which a stream does all the time.
  const itemProps = (): { style: Record<string, string> } => ({ style: { 'pointer-events': 'auto' } });
  const resized = (): void => void tick().then(() => follower.resized());

  function withFolds(open: string[]): Entry[] {
    return entries.flatMap((entry) =>
      entry.kind === 'fold' && open.includes(entry.key) ? [entry, ...entry.entries] : entry,
    );
  }

  async function seek(eventId: number): Promise<void> {
    const all = unfolded(entries);
    const child = feed.transcript.children.findIndex((run) => run.eventId === eventId);
    const spawning = child < 0 ? undefined : lastCall(entries, (call) => call.child === child);
    const { index: place, call } = locate(all, spawning?.eventId ?? eventId);
    const run = feed.transcript.children[call?.child ?? child];
    if (run) view.setOpen(run.key, true);
    view.marked = all[place]?.key ?? '';
    const isMarked = ({ key }: Entry): boolean => key === view.marked;
    const fold = entries.find((entry) => entry.kind === 'fold' && entry.entries.some(isMarked));
    if (fold) view.setOpen(fold.key, true);
    if (all[place]?.kind === 'compaction') view.setOpen(view.marked, true);
    if (call) for (const key of [view.marked, call.key]) view.setOpen(key, true);
    await tick();
    list?.scrollToIndex(shown.findIndex(isMarked), { align: 'start', offset: -24 });
    view.sought = undefined;
  }

  $effect(() => {
    void session.turns;
    untrack(() => view.sought === undefined && follower.resume());
  });

  $effect(() => {
    if (entries.length > 0) resized();
  });

  $effect(() => {
    const { sought } = view;
    if (sought !== undefined) untrack(() => void seek(sought));
  });
</script>

<div class="relative h-full">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div
    bind:this={follower.scroller}
    class="flex h-full flex-col overflow-x-hidden overflow-y-scroll [overflow-anchor:none]"
    role="region"
    aria-label={t('Timeline')}
    tabindex="0"
    onscroll={() => follower.scrolled()}
    onwheel={(event) => follower.wheeled(event)}
  >
    <Virtualizer
      bind:this={list}
      data={shown}
      getKey={(entry) => entry.key}
      bufferSize={600}
      {itemProps}
      onresize={resized}
    >
      {#snippet children(entry)}
        <EntryRow {entry} latest={entry.key === latest?.key} rewound={live?.has(entry.key) === false} />
      {/snippet}
    </Virtualizer>
    <Working />
  </div>
  {#if !view.following && !follower.atEnd}
    <button
      type="button"
      class="bg-raised border-line-strong shadow-popup absolute bottom-2 left-1/2 flex h-7 -translate-x-1/2 items-center gap-1.5 rounded-full border px-3 text-sm font-medium whitespace-nowrap"
      onclick={() => follower.resume()}
    >
      <ArrowDown size={14} />
      {t('Jump to latest')}
      {#if feed.waiting}<span class="text-accent">· {t('needs you')}</span>{/if}
    </button>
  {/if}
</div>
