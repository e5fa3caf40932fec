<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { session } from '$features/session/session.svelte';
  import Button from '$lib/ui/Button.svelte';
  import { type Place, review } from './review.svelte';

  const { place, kept, name }: { place: Place; kept: boolean; name: string } = $props();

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
    aria-label="Undo {name}"
    disabled={session.elsewhere}
    onclick={(event) => settle(event, 'undo')}
  >
    Undo
  </Button>
  {#if kept}
    <span class="text-muted flex w-13 items-center justify-center gap-1 text-sm">
      <Check size={13} />Kept
    </span>
  {:else}
    <Button
      variant="quiet"
      class="text-accent! h-6! w-13"
      aria-label="Keep {name}"
      disabled={session.elsewhere}
      onclick={(event) => settle(event, 'keep')}
    >
      Keep
    </Button>
  {/if}
</span>
