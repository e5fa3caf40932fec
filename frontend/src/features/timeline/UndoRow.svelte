<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { redo } from '$features/changes/verdicts';
  import type { UndoEntry } from '$features/session/entries';
  import { feedHere } from '$features/session/here';
  import { t } from '$lib/i18n';
  import { summaryOfUndo } from './changed';
  import ChangedFiles from './ChangedFiles.svelte';
  import Line from './Line.svelte';
  import LineAction from './LineAction.svelte';
  import { view } from './view.svelte';

  const { entry }: { entry: UndoEntry } = $props();

  const feed = feedHere();
  const { changes } = $derived(entry.reviewed);
  const open = $derived(view.isOpen(entry.key));
</script>

<Line
  icon={Undo2}
  label={summaryOfUndo(entry.reviewed)}
  {open}
  ontoggle={(next) => view.setOpen(entry.key, next)}
>
  {#if entry.redone}
    <span class="font-medium">{t('Redone')}</span>
  {:else if !feed.elsewhere}
    <LineAction label={t('Redo')} onclick={() => redo(feed.id, entry.eventId)} />
  {/if}
</Line>
{#if open}<div class="pb-1 pl-5.5"><ChangedFiles files={changes.files} total={changes.count} /></div>{/if}
