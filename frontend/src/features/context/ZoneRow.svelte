<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Zone } from '$lib/backend';
  import { formatInteger } from '$lib/format';
  import { inspector } from './inspector.svelte';
  import { zoneLooks } from './zones';

  const { zone }: { zone: Zone } = $props();

  const look = $derived(zoneLooks[zone.name]);
  const folded = $derived(inspector.foldedZones.has(zone.name));
</script>

<div class="pt-1.5">
  <button
    type="button"
    class="hover:bg-hover flex h-7 w-full items-center gap-2 px-3"
    title={look.about}
    aria-expanded={!folded}
    onclick={() => inspector.foldedZones[folded ? 'delete' : 'add'](zone.name)}
  >
    <span class={['size-2.5 shrink-0 rounded-xs', look.fill]}></span>
    <span class="font-medium">{look.title}</span>
    <ChevronRight size={12} class={['text-muted -ml-1', !folded && 'rotate-90']} />
    <span class="ml-auto text-sm font-medium">~{formatInteger(zone.tokens)}</span>
  </button>
  {#if !folded && zone.blocks.length === 0}<p class="text-muted pl-7.5 text-sm">Nothing at this step.</p>{/if}
</div>
