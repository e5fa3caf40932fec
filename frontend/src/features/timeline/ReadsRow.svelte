<script lang="ts">
  import Files from '@lucide/svelte/icons/files';
  import type { CallsEntry } from '$features/session/entries';
  import { formatDuration } from '$lib/format';
  import { t } from '$lib/i18n';
  import CallRow from './CallRow.svelte';
  import Line from './Line.svelte';
  import { view } from './view.svelte';
  import { summaryOfReads, timeOf } from './words';

  const { entry }: { entry: CallsEntry } = $props();

  // A call that the user was reading stays in sight when a second one joins it.
  const open = $derived(view.isOpen(entry.key, view.isOpen(entry.calls[0].key)));
  const busy = $derived(entry.calls.some((call) => !call.result));
  const failed = $derived(entry.calls.filter((call) => call.result?.outcome === 'failed').length);
</script>

<Line
  icon={Files}
  label={summaryOfReads(entry.calls)}
  {open}
  {busy}
  ontoggle={(next) => view.setOpen(entry.key, next)}
>
  {#if failed > 0}<span class="text-danger font-medium">{t('{n} failed', { n: failed })}</span>{/if}
  {#if !busy}{formatDuration(timeOf(entry.calls))}{/if}
</Line>
{#if open}
  <div class="ml-1.5 border-l pl-4" onclickcapture={() => view.setOpen(entry.key, true)}>
    {#each entry.calls as call (call.key)}
      <CallRow {call} />
    {/each}
  </div>
{/if}
