<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ChevronsRight from '@lucide/svelte/icons/chevrons-right';
  import { formatInteger } from '$lib/format';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { inspector } from './inspector.svelte';

  const { step, steps, previewing, following } = $derived(inspector);
</script>

<p class="min-w-0 flex-1 truncate font-medium">
  {#if previewing}
    Preview <span class="text-muted font-normal">not sent yet</span>
  {:else}
    Step {formatInteger(step)} <span class="text-muted font-normal">of {formatInteger(steps)}</span>
  {/if}
</p>
<IconButton
  icon={ChevronLeft}
  label="Previous step"
  disabled={step <= (previewing ? 0 : 1)}
  onclick={() => inspector.go(previewing ? steps : step - 1)}
/>
<IconButton
  icon={ChevronRight}
  label="Next step"
  disabled={step >= steps}
  onclick={() => inspector.go(step + 1)}
/>
<IconButton
  icon={ChevronsRight}
  label="Follow the latest step"
  disabled={following}
  onclick={() => inspector.go(steps)}
/>
