<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Zone } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { inspector } from './inspector.svelte';
  import Shares from './Shares.svelte';
  import { zoneLooks } from './zones';

  const { zone }: { zone: Zone } = $props();

  const look = $derived(zoneLooks[zone.name]);
  const folded = $derived(inspector.foldedZones.has(zone.name));
</script>

<button
  type="button"
  class="hover:bg-hover flex h-7 w-full items-center gap-2 px-3 text-left font-medium"
  title={look.about}
  aria-expanded={!folded}
  onclick={() => inspector.foldedZones[folded ? 'delete' : 'add'](zone.name)}
>
  <span class={['size-2.5 shrink-0 rounded-xs', look.fill]}></span>
  {look.title}
  <ChevronRight size={12} class={['text-muted -ml-1 shrink-0', !folded && 'rotate-90']} />
  <span class="text-muted min-w-0 flex-1 truncate text-xs font-normal">
    {t('{n, plural, one {# block} other {# blocks}}', { n: zone.blocks.length })}
  </span>
  <Shares blocks={zone.blocks} />
</button>
