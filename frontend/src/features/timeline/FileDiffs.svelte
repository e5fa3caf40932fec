<script lang="ts">
  import LineCounts from '$features/changes/LineCounts.svelte';
  import type { Diff } from '$lib/backend';
  import { t } from '$lib/i18n';
  import DiffBlock from './DiffBlock.svelte';
  import { revealHidden } from './words';

  const { key, diffs, folded }: { key: string; diffs: Diff[]; folded: number } = $props();

  function kindOf({ from, created, deleted }: Diff): string {
    if (from) return t('file|Moved');
    if (deleted) return t('file|Deleted');
    return created ? t('file|New') : '';
  }
</script>

{#each diffs as diff (diff.path)}
  {const kind = $derived(kindOf(diff))}
  <div class="flex flex-col gap-1">
    <div class="flex items-baseline gap-2 pt-0.5 text-sm">
      <span class="min-w-0 wrap-anywhere">
        {#if diff.from}<span class="text-muted">{revealHidden(diff.from)} →</span>{/if}
        {revealHidden(diff.path)}
      </span>
      {#if kind}<span class={['text-xs', diff.deleted ? 'text-danger' : 'text-muted']}>{kind}</span>{/if}
      <span class="ml-auto"><LineCounts added={diff.added} removed={diff.removed} /></span>
    </div>
    {#if diff.unified}<DiffBlock key="{key} {diff.path}" {diff} {folded} />{/if}
  </div>
{/each}
