<script lang="ts">
  import type { ClassValue } from 'svelte/elements';
  import type { Size } from '$lib/backend';
  import { zoneLooks, zoneNames } from './zones';

  /** `whole` is the tokens that would fill the bar. */
  const { size, whole, class: extra }: { size: Size; whole: number; class: ClassValue } = $props();
</script>

<span class={['bg-line-strong flex overflow-hidden rounded-full', extra]}>
  {#each zoneNames.filter((zone) => size[zone] > 0) as zone (zone)}
    <span class={['min-w-px', zoneLooks[zone].fill]} style:width="{(size[zone] / whole) * 100}%"></span>
  {/each}
</span>
