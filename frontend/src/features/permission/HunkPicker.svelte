<script lang="ts">
  import LineCounts from '$features/changes/LineCounts.svelte';
  import DiffBlock from '$features/timeline/DiffBlock.svelte';
  import { view } from '$features/timeline/view.svelte';
  import type { Diff } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import type { Answer } from './answer.svelte';

  const { answer, diff, locked }: { answer: Answer; diff: Diff; locked: boolean } = $props();

  const page = 10;
  const { hunks, leftOut, call } = $derived(answer);
  const key = $derived(`${call.key} hunks`);
  const shown = $derived(view.linesOf(key) ?? page);

  function tick(index: number, on: boolean): void {
    if (on) leftOut.delete(index);
    else leftOut.add(index);
  }
</script>

{#each hunks.slice(0, shown) as hunk, index (index)}
  <div>
    <label class="flex h-6 items-center gap-2 text-sm select-none">
      <input
        type="checkbox"
        disabled={locked}
        bind:checked={() => !leftOut.has(index), (on) => tick(index, on)}
      />
      <span class="flex-1">
        {t('Change {number} of {total}', { number: index + 1, total: hunks.length })}
      </span>
      {#if leftOut.has(index)}
        <span class="text-muted text-xs">{t('Left out')}</span>
      {:else}
        <LineCounts added={hunk.added} removed={hunk.removed} />
      {/if}
    </label>
    <div class={[leftOut.has(index) && 'grayscale']}>
      <DiffBlock key="{key} {index}" diff={{ ...diff, unified: hunk.unified }} folded={24} />
    </div>
  </div>
{/each}
{#if hunks.length > shown}
  <Button variant="quiet" onclick={() => view.setLines(key, shown + 5 * page)}>
    {t('Show more ({n, plural, one {# change} other {# changes}} not shown)', { n: hunks.length - shown })}
  </Button>
{/if}
