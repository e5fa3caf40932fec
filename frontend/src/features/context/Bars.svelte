<script lang="ts">
  import type { Step } from '$lib/backend';
  import { segmentsOf } from './chart';
  import { newOpacity } from './marks';
  import { zoneLooks, zoneNames } from './zones';

  interface Props {
    steps: Step[];
    pitch: number;
    /** Turns tokens into a vertical position. */
    y: (tokens: number) => number;
  }

  const { steps, pitch, y }: Props = $props();

  const gap = $derived(pitch < 6 ? 0 : pitch / 5);
  const segments = $derived(
    steps.flatMap((step, index) => segmentsOf(step).map((segment) => ({ ...segment, index }))),
  );

  function pathOf(zone: string, cached: boolean): string {
    return segments
      .filter((segment) => segment.zone === zone && segment.cached === cached)
      .map(
        ({ index, from, to }) => `M${index * pitch + gap / 2} ${y(from)}V${y(to)}h${pitch - gap}V${y(from)}z`,
      )
      .join('');
  }
</script>

<!-- @component Stacked bars as six paths, however many bars there are. -->
{#each zoneNames as zone (zone)}
  <g fill={zoneLooks[zone].color} shape-rendering="crispEdges">
    <path d={pathOf(zone, true)} />
    <path d={pathOf(zone, false)} opacity={newOpacity} />
  </g>
{/each}
