<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import { tick, untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { type Entry, latestOf, locate } from '$features/session/entries';
  import { session } from '$features/session/session.svelte';
  import EntryRow from './EntryRow.svelte';
  import { Follower } from './follower.svelte';
  import { view } from './view.svelte';
  import Working from './Working.svelte';

  const { entries }: { entries: Entry[] } = $props();

  const follower = new Follower();
  const latest = $derived(latestOf(entries));
  let list = $state<VirtualizerHandle>();

  // virtua turns pointer events off while scrolling, which a stream does all the time.
  const itemProps = (): { style: Record<string, string> } => ({ style: { 'pointer-events': 'auto' } });
  const resized = (): void => void tick().then(() => follower.resized());

  async function seek(eventId: number): Promise<void> {
    const { index, call } = locate(entries, eventId);
    view.marked = entries[index]?.key ?? '';
    if (entries[index]?.kind === 'compaction') view.setOpen(view.marked, true);
    if (call) for (const key of [view.marked, call.key]) view.setOpen(key, true);
    await tick();
    list?.scrollToIndex(index, { align: 'start', offset: -24 });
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
    class="flex h-full flex-col overflow-x-hidden overflow-y-scroll"
    role="region"
    aria-label="Timeline"
    tabindex="0"
    onscroll={() => follower.scrolled()}
    onwheel={(event) => follower.wheeled(event)}
  >
    <Virtualizer
      bind:this={list}
      data={entries}
      getKey={(entry) => entry.key}
      bufferSize={600}
      {itemProps}
      onresize={resized}
    >
      {#snippet children(entry)}
        <EntryRow {entry} latest={entry.key === latest?.key} />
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
      Jump to latest
      {#if session.feed?.waiting}<span class="text-accent">· needs you</span>{/if}
    </button>
  {/if}
</div>
