<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Layers from '@lucide/svelte/icons/layers';
  import type { Feed } from '$features/session/feed.svelte';
  import { session } from '$features/session/session.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import ChildStatus from './ChildStatus.svelte';
  import { inspectChild, leaveChild } from './open';
  import { figuresOf, progressOf } from './progress';
  import { nameOf } from './words';

  const { feed, parent }: { feed: Feed; parent: Feed } = $props();

  /** The sub-agents that lead here. Each has a crumb for its parent. */
  const lineage = (each: Feed): Feed[] => (each.parent ? [...lineage(each.parent), each] : []);
  const { run } = $derived(feed);
</script>

<header class="flex h-9 shrink-0 items-center gap-1 border-b px-2 normal-nums">
  <IconButton icon={ArrowLeft} label={t('Back (Esc)')} onclick={() => leaveChild(feed)} />
  <nav aria-label={t('Sub-agent')} class="flex min-w-0 flex-1 items-center">
    {#each lineage(feed) as below (below.id)}
      <button
        type="button"
        class="text-muted hover:bg-hover hover:text-ink h-6 max-w-32 min-w-12 shrink-3 truncate rounded-sm px-1"
        onclick={() => leaveChild(below)}
      >
        {below.parent?.run?.agent ?? (session.info?.title || t('Session'))}
      </button>
      <ChevronRight size={12} class="text-muted shrink-0" />
    {/each}
    <span aria-current="page" class="truncate px-1 font-medium" title={nameOf(feed)}>{nameOf(feed)}</span>
  </nav>
  <IconButton icon={Layers} label={t('Inspect its context')} onclick={() => inspectChild(feed)} />
</header>
{#if run}
  {const progress = $derived(progressOf(parent, run))}
  <div class="bg-chrome flex h-7 shrink-0 items-center gap-2 border-b px-4">
    <ChildStatus {progress} />
    <span class="text-muted max-w-3/5 truncate text-xs">
      {[feed.transcript.model ?? run.model, figuresOf(parent, run, progress.live)]
        .filter(Boolean)
        .join(' · ')}
    </span>
  </div>
{/if}
