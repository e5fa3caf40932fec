<script lang="ts">
  import ShieldOff from '@lucide/svelte/icons/shield-off';
  import type { Uncovered } from '$lib/backend';
  import { formatInteger } from '$lib/format';

  const { uncovered }: { uncovered: Uncovered[] } = $props();

  let shown = $state(4);
  const left = $derived(uncovered.length - shown);
  const named = $derived(uncovered.slice(0, shown).map(({ path, reason }) => `${path} (${reason})`));
</script>

{#if uncovered.length > 0}
  <p class="text-muted flex gap-2 text-sm">
    <ShieldOff size={14} class="mt-0.5 shrink-0" />
    <span class="min-w-0 wrap-anywhere">
      No checkpoint holds {named.join(', ')}{#if left > 0}&nbsp;<button
          type="button"
          class="hover:text-ink underline underline-offset-2"
          onclick={() => (shown += 100)}
        >
          and {formatInteger(left)} more
        </button>{/if}. What commands change there can’t be undone.
    </span>
  </p>
{/if}
