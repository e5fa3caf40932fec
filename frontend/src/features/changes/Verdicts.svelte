<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { session } from '$features/session/session.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import { type Place, review } from './review.svelte';

  const { place, kept }: { place: Place; kept: boolean } = $props();

  const { path, hunk } = $derived(place);

  function settle(event: MouseEvent, action: 'keep' | 'undo'): void {
    // The second click of a double click would land on whatever moved under the pointer.
    // Only the keyboard goes on to the next change: a pointer stays where it is.
    if (event.detail <= 1) void review.settle(action, place, event.detail === 0);
  }
</script>

<span class="flex shrink-0 items-center gap-0.5 font-sans">
  <Button
    variant="quiet"
    class="h-6! px-2!"
    aria-label={hunk ? t('Undo this change') : t('Undo {path}', { path })}
    disabled={session.elsewhere}
    onclick={(event) => settle(event, 'undo')}
  >
    {t('Undo')}
  </Button>
  {#if kept}
    <span class="text-muted flex min-w-13 items-center justify-center gap-1 text-sm">
      <Check size={13} />{t('Kept')}
    </span>
  {:else}
    <Button
      variant="quiet"
      class="text-accent! h-6! min-w-13"
      aria-label={hunk ? t('Keep this change') : t('Keep {path}', { path })}
      disabled={session.elsewhere}
      onclick={(event) => settle(event, 'keep')}
    >
      {t('Keep')}
    </Button>
  {/if}
</span>
