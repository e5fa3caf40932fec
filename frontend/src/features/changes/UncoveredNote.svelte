<script lang="ts">
  import ShieldOff from '@lucide/svelte/icons/shield-off';
  import type { Uncovered } from '$lib/backend';
  import { rich, t } from '$lib/i18n';
  import { listOf } from '$lib/i18n/list';
  import Phrase from '$lib/i18n/Phrase.svelte';
  import { said } from '$lib/i18n/said';

  const { uncovered }: { uncovered: Uncovered[] } = $props();

  let shown = $state(4);
  const left = $derived(uncovered.length - shown);
  const named = $derived(
    uncovered
      .slice(0, shown)
      .map(({ path, reason }) => t('{path} ({reason})', { path, reason: said(reason) })),
  );
</script>

{#snippet paths()}{listOf(named)}{#if left > 0}&nbsp;<button
      type="button"
      class="hover:text-ink underline underline-offset-2"
      onclick={() => (shown += 100)}
    >
      {t('and {n, number} more', { n: left })}
    </button>{/if}{/snippet}

{#if uncovered.length > 0}
  <p class="text-muted flex gap-2 text-sm">
    <ShieldOff size={14} class="mt-0.5 shrink-0" />
    <span class="min-w-0 wrap-anywhere">
      <Phrase
        parts={rich('No checkpoint holds {paths}. What commands change there can’t be undone.', { paths })}
      />
    </span>
  </p>
{/if}
