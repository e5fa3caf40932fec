<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '$lib/i18n';
  import { shown } from './shown.svelte';

  const { found, children }: { found: number; children?: Snippet } = $props();
</script>

<div class="flex gap-2">
  <input
    class="field"
    aria-label={t('Filter the knowledge')}
    placeholder={t('Filter')}
    bind:value={shown.filter}
  />
  {@render children?.()}
</div>
{#if found === 0}<p role="status" class="text-muted text-sm">{t('Nothing has these words.')}</p>{/if}
