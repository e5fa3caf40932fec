<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import { untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { session } from '$features/session/session.svelte';
  import { commands, isEnabled } from '$lib/commands.svelte';
  import { rich, t } from '$lib/i18n';
  import Phrase from '$lib/i18n/Phrase.svelte';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { changes } from './changes.svelte';
  import FileSection from './FileSection.svelte';
  import { handleReviewKey } from './keys';
  import LayoutPicker from './LayoutPicker.svelte';
  import LineCounts from './LineCounts.svelte';
  import { review } from './review.svelte';
  import ReviewFooter from './ReviewFooter.svelte';

  let list = $state<VirtualizerHandle>();
  let scroller = $state<HTMLElement>();

  const kept = $derived(changes.all.length - changes.unreviewed);
  const indexOf = (path?: string): number => changes.all.findIndex((change) => change.path === path);
  /** The section that has the focus must outlive a scroll, or the keys would go dead. */
  const mounted = $derived([indexOf(review.cursor?.path)].filter((index) => index >= 0));
  // virtua turns pointer events off while scrolling, which would swallow a click right after a jump.
  const itemProps = (): { style: Record<string, string> } => ({ style: { 'pointer-events': 'auto' } });

  // Coming back from another tab, the user finds their file again.
  $effect(() => list?.scrollToIndex(untrack(() => mounted[0] ?? 0)));

  $effect(() => {
    const { sought } = review;
    const index = untrack(() => indexOf(sought?.path));
    if (index >= 0 && !sought?.hunk) list?.scrollToIndex(index, { align: 'start' });
  });

  $effect(() => {
    // What had the focus is gone once it is kept or undone.
    void [review.cursor, changes.all];
    if (document.activeElement === document.body) scroller?.focus({ preventScroll: true });
  });
</script>

{#snippet action(id: string, label: string, variant: 'quiet' | 'secondary')}
  {const command = $derived(commands.find(id))}
  <Button {variant} class="h-6!" disabled={!command || !isEnabled(command)} onclick={() => commands.run(id)}>
    {label}
  </Button>
{/snippet}

<div class="@container flex h-full flex-col">
  {#if changes.failure}
    <EmptyState icon={CircleAlert} title={t('The changes can’t be shown')} detail={changes.failure}>
      <Button onclick={changes.refresh}>{t('Try again')}</Button>
    </EmptyState>
  {:else if changes.loading}
    <Loading label={t('Loading the changes')} />
  {:else if changes.all.length === 0}
    <EmptyState
      icon={FileDiff}
      title={t('No changes to review')}
      detail={t('What this session’s edits and commands change shows here, to keep or undo.')}
    />
  {:else}
    <div class="flex h-9 shrink-0 items-center gap-2 border-b pr-2 pl-3">
      {#snippet files()}<span class="text-ink font-medium">
          {t('{n, plural, one {# file} other {# files}}', { n: changes.all.length })}
        </span>{/snippet}
      <p class="text-muted truncate text-sm" role="status">
        {#if kept === 0}{@render files()}{:else}
          <Phrase
            parts={changes.unreviewed > 0
              ? rich('{files}, {kept, number} kept', { files, kept })
              : rich('{files}, all kept', { files })}
          />
        {/if}
      </p>
      <span class="hidden @md:block"><LineCounts added={changes.added} removed={changes.removed} /></span>
      <span class="flex-1"></span>
      <LayoutPicker />
      <span class="h-4 border-l"></span>
      {@render action('changes.undoAll', t('Undo all'), 'quiet')}
      {@render action('changes.keepAll', t('Keep all'), 'secondary')}
    </div>
    {#key session.id}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (it scrolls, and hears the review's keys) -->
      <div
        bind:this={scroller}
        class="isolate min-h-0 flex-1 overflow-x-hidden overflow-y-auto"
        role="region"
        aria-label={t('Changed files')}
        tabindex="0"
        onkeydown={(event) => handleReviewKey(event, event.currentTarget)}
      >
        <Virtualizer
          bind:this={list}
          data={changes.all}
          getKey={({ path }) => path}
          keepMounted={mounted}
          {itemProps}
        >
          {#snippet children(change)}<FileSection {change} />{/snippet}
        </Virtualizer>
      </div>
    {/key}
  {/if}
  <ReviewFooter />
</div>
