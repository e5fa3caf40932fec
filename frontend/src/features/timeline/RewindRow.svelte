<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import { rewind } from '$features/rewind/rewind.svelte';
  import { latestOf, type RewindEntry } from '$features/session/entries';
  import { feedHere } from '$features/session/here';
  import { session } from '$features/session/session.svelte';
  import { isUnfinished } from '$features/session/transcript';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import { summaryOfRewind } from './changed';
  import ChangedFiles from './ChangedFiles.svelte';
  import Line from './Line.svelte';
  import LineAction from './LineAction.svelte';
  import { view } from './view.svelte';

  const { entry }: { entry: RewindEntry } = $props();

  const feed = feedHere();
  const { changes, kept = 0 } = $derived(entry.rewound);
  const open = $derived(view.isOpen(entry.key));
  const { transcript } = $derived(feed);
  /** A run that was cut short has no ending to hold the button. */
  const cutRun = $derived(
    !feed.parent &&
      transcript.entries.at(-1)?.key === entry.key &&
      isUnfinished(transcript) &&
      latestOf(transcript.entries)?.kind !== 'ending',
  );
</script>

<Line
  icon={History}
  label={summaryOfRewind(entry.rewound)}
  {open}
  ontoggle={(next) => view.setOpen(entry.key, next)}
>
  {#if entry.undone}
    <span class="font-medium">{t('Undone')}</span>
  {:else if !feed.elsewhere && !feed.parent}
    <LineAction label={t('Undo')} onclick={() => rewind.undo(entry.eventId)} />
  {/if}
</Line>
{#if open || kept > 0}
  <div class="text-muted pb-1 pl-5.5 text-sm">
    {#if open && changes.count > 0}
      <div class="text-ink"><ChangedFiles files={changes.files} total={changes.count} /></div>
    {:else if open}
      <p>{t('No file changed.')}</p>
    {/if}
    {#if kept > 0}<p>
        {t('{n, plural, one {# file was} other {# files were}} left alone.', { n: kept })}
      </p>{/if}
  </div>
{/if}
{#if cutRun}
  <div class="text-muted flex h-7 items-center gap-2 text-xs">
    <span>{t('The conversation ends here')}</span>
    <span class="flex-1 border-t"></span>
    <Button variant="quiet" onclick={() => session.resume()}>{t('Continue')}</Button>
  </div>
{/if}
