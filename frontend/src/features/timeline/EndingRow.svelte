<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import type { EndingEntry } from '$features/session/entries';
  import { feedHere } from '$features/session/here';
  import { settings } from '$features/settings/settings.svelte';
  import { formatDuration } from '$lib/format';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import { apply, remediesFor, wayOn } from './remedies';

  const { entry, latest }: { entry: EndingEntry; latest: boolean } = $props();

  const feed = feedHere();
  /** A sub-agent goes on only at its parent's word. */
  const canGoOn = $derived(latest && !feed.parent);
  const onward = $derived(wayOn(feed.transcript));
  const words = $derived.by(() => {
    if (entry.forked) return t('Forked here');
    const time = formatDuration(entry.durationMs);
    const paused = t('Paused after {time}', { time });
    return {
      done: t('Done in {time}', { time }),
      cancelled: t('Stopped after {time}', { time }),
      needs_input: paused,
      limit: paused,
      error: t('Failed after {time}', { time }),
    }[entry.status];
  });
</script>

{#if entry.problem}
  <section class="my-1.5 flex gap-2 rounded-lg border p-3" aria-label={t('Problem')}>
    <CircleAlert
      size={16}
      class={['mt-0.5 shrink-0', entry.status === 'error' ? 'text-danger' : 'text-warning']}
    />
    <div class="min-w-0 wrap-anywhere">
      <p class="font-medium">{said(entry.problem.cause)}</p>
      <p class="text-muted">{settings.inWords(said(entry.problem.remedy))}</p>
      {#if canGoOn}
        <div class="mt-2.5 flex flex-wrap gap-2">
          {#each remediesFor(entry.problem.code, feed.transcript) as remedy, index (remedy.label)}
            <Button variant={index === 0 ? 'primary' : 'secondary'} onclick={() => apply(remedy)}>
              {remedy.label}
            </Button>
          {/each}
        </div>
      {/if}
    </div>
  </section>
{:else}
  <div class="text-muted flex h-7 items-center gap-2 text-xs">
    <span>{words}</span>
    <span class="flex-1 border-t"></span>
    {#if canGoOn && entry.status !== 'done'}
      <Button variant="quiet" onclick={() => apply(onward)}>{onward.label}</Button>
    {/if}
  </div>
{/if}
