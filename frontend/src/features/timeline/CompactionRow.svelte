<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import Scissors from '@lucide/svelte/icons/scissors';
  import { canUndo } from '$features/session/context';
  import type { CompactionEntry } from '$features/session/entries';
  import { feedHere } from '$features/session/here';
  import { session } from '$features/session/session.svelte';
  import { formatSaving } from '$lib/format';
  import { t } from '$lib/i18n';
  import InspectButton from './InspectButton.svelte';
  import Line from './Line.svelte';
  import LineAction from './LineAction.svelte';
  import Summaries from './Summaries.svelte';
  import { view } from './view.svelte';
  import { summaryOfCompaction } from './words';

  const { entry }: { entry: CompactionEntry } = $props();

  const feed = feedHere();
  const open = $derived(view.isOpen(entry.key));
</script>

<Line
  icon={entry.summary ? Archive : Scissors}
  label={summaryOfCompaction(entry)}
  {open}
  ontoggle={(next) => view.setOpen(entry.key, next)}
>
  {formatSaving(entry)}
  {#if entry.undone}
    <span class="font-medium">{t('Undone')}</span>
  {:else if canUndo(feed.transcript, entry) && !feed.elsewhere}
    <LineAction
      label={t('Undo')}
      onclick={() => session.editContext(feed.id, { edit: 'undo', target: entry.eventId })}
    />
  {/if}
</Line>
{#if open}
  <div class="pt-0.5 pb-1.5 pl-5.5">
    {#if entry.summary}<Summaries {...entry.summary} />{/if}
    <div class="text-muted mt-0.5 flex items-center text-xs">
      <span class="flex-1">
        {entry.summary
          ? t('The originals are kept, and the agent can recall them.')
          : t('Older messages became stubs. The originals are kept, and the agent can recall them.')}
      </span>
      <InspectButton eventId={entry.eventId} />
    </div>
  </div>
{/if}
