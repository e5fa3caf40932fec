<script lang="ts">
  import Files from '@lucide/svelte/icons/files';
  import type { CallsEntry } from '$features/session/entries';
  import { formatDuration } from '$lib/format';
  import { t } from '$lib/i18n';
  import CallHooks from './CallHooks.svelte';
  import CallRow from './CallRow.svelte';
  import { isNotable } from './hooks';
  import Line from './Line.svelte';
  import Progress from './Progress.svelte';
  import { view } from './view.svelte';
  import { summaryOfReads, timeOf } from './words';

  const { entry }: { entry: CallsEntry } = $props();

  // A call that the user was reading stays in sight when a second one joins it.
  const open = $derived(view.isOpen(entry.key, view.isOpen(entry.calls[0].key)));
  const busy = $derived(entry.calls.some((call) => !call.result));
  const failed = $derived(entry.calls.filter((call) => call.result?.outcome === 'failed').length);
  const progress = $derived(entry.calls.find((call) => call.progress)?.progress);
  const hooks = $derived(entry.calls.flatMap((call) => call.hooks ?? []));
</script>

<Line
  icon={Files}
  label={summaryOfReads(entry.calls)}
  {open}
  {busy}
  ontoggle={(next) => view.setOpen(entry.key, next)}
>
  {#if failed > 0}<span class="text-danger font-medium">{t('{n} failed', { n: failed })}</span>{/if}
  {#if hooks.length > 0}<span>
      {t('{n, plural, one {# hook} other {# hooks}}', { n: hooks.length })}
    </span>{/if}
  {#if !busy}{formatDuration(timeOf(entry.calls))}{/if}
</Line>
{#if open}
  <div class="ml-1.5 border-l pl-4" onclickcapture={() => view.setOpen(entry.key, true)}>
    {#each entry.calls as call (call.key)}
      <CallRow {call} />
      <CallHooks hooks={call.hooks} />
    {/each}
  </div>
{:else}
  {#if progress}<div class="pb-1.5 pl-5.5"><Progress text={progress} /></div>{/if}
  <CallHooks hooks={hooks.filter(({ ran }) => isNotable(ran))} />
{/if}
