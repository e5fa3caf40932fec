<script lang="ts">
  import type { Snippet } from 'svelte';
  import { scale } from '$features/workbench/scale.svelte';
  import type { Step } from '$lib/backend';
  import { formatInteger, formatTokens } from '$lib/format';
  import { t } from '$lib/i18n';
  import Bars from './Bars.svelte';
  import { type Bar, ceilingOf, layOut, markKinds, stepAfterKey } from './chart';
  import ChartLegend from './ChartLegend.svelte';
  import { inspector } from './inspector.svelte';
  import { markLooks } from './marks';
  import { describeTokens } from './words';

  /** `children` are further items of the legend. */
  const { steps, window, children }: { steps: Step[]; window: number; children: Snippet } = $props();

  // In pixels. The axis is on the left, and the right is kept for the next request's bar.
  const margin = $derived({ left: 34 * scale.factor, right: 32, top: 20, bottom: 18 });
  const markHeight = 9;

  let [width, height] = $state([0, 0]);
  let hovered = $state.raw<Bar>();

  const { bars, perBar, slot } = $derived(layOut(steps, Math.max(width - margin.left - margin.right, 1)));
  const next = $derived(inspector.previewing ? inspector.figures : undefined);
  const shown = $derived(bars.map((bar) => bar.tallest));
  const ceiling = $derived(
    ceilingOf(Math.max(next?.size.tokens ?? 0, ...shown.map((step) => step.size.tokens)), window),
  );
  const floor = $derived(height - margin.bottom);
  const y = (tokens: number): number => floor - (tokens / ceiling) * Math.max(floor - margin.top, 0);
  const end = $derived(bars.length * slot);
  const nextSlot = $derived(Math.max(slot, 10));
  const cursor = $derived.by(() => {
    if (inspector.previewing) return { x: end, width: nextSlot };
    return { x: Math.min(Math.floor((inspector.step - 1) / perBar), bars.length - 1) * slot, width: slot };
  });
  const middle = $derived(cursor.x + cursor.width / 2);
  const marks = $derived(
    bars.flatMap(({ marks, tallest }, index) =>
      marks.map((kind, above) => {
        const top = Math.max(y(tallest.size.tokens) - 6, 4 + (marks.length - 1) * markHeight);
        return { kind, path: `M${(index + 0.5) * slot} ${top - above * markHeight}${markLooks[kind].shape}` };
      }),
    ),
  );
  const kinds = $derived(markKinds.filter((kind) => marks.some((mark) => mark.kind === kind)));

  function point(event: PointerEvent & { currentTarget: HTMLElement }): void {
    const { currentTarget: chart, pointerId } = event;
    const index = Math.floor((event.clientX - chart.getBoundingClientRect().left - margin.left) / slot);
    hovered = bars[index];
    if (event.type === 'pointerdown' && event.button === 0) chart.setPointerCapture(pointerId);
    if (chart.hasPointerCapture(pointerId))
      inspector.go(hovered?.target.number ?? (index < 0 ? 1 : Infinity));
  }

  function onkeydown(event: KeyboardEvent): void {
    const from = inspector.step + (inspector.previewing ? 1 : 0);
    const step = stepAfterKey(event.key, from, inspector.steps);
    if (step === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    inspector.go(step);
  }

  function describe({ target, marks }: Bar): string {
    const titles = marks.map((kind) => markLooks[kind].title);
    return [
      t('Step {step}', { step: formatInteger(target.number) }),
      describeTokens(target.size.tokens),
      ...titles,
    ].join(' · ');
  }
</script>

<div
  role="slider"
  tabindex="0"
  aria-label={t('Step')}
  aria-valuemin={1}
  aria-valuemax={inspector.steps}
  aria-valuenow={inspector.step}
  aria-valuetext={inspector.previewing
    ? t('Next request')
    : t('Step {step} of {steps}', { step: inspector.step, steps: inspector.steps })}
  title={hovered && describe(hovered)}
  class="mx-3 h-[clamp(84px,16vh,240px)] shrink-0 cursor-pointer touch-none rounded-md select-none"
  bind:clientWidth={width}
  bind:clientHeight={height}
  onpointerdown={point}
  onpointermove={point}
  {onkeydown}
>
  {#if width > 0}
    <svg class="size-full text-xs" aria-hidden="true">
      <g transform="translate({margin.left})">
        {#each [0, ceiling / 2, ceiling] as tokens, index (index)}
          <path d="M0 {y(tokens)}H{width}" class="stroke-line" shape-rendering="crispEdges" />
          <text x="-6" y={y(tokens) + 4} text-anchor="end" class="fill-muted">
            {formatTokens(Math.round(tokens))}
          </text>
        {/each}
        <rect x={cursor.x} y="2" width={cursor.width} height={floor - 2} rx="2" class="fill-selected" />
        <Bars steps={shown} pitch={slot} {y} />
        {#if next}<g transform="translate({end})"><Bars steps={[next]} pitch={nextSlot} {y} /></g>{/if}
        {#if window > 0 && window <= ceiling}
          <path
            d="M0 {y(window)}H{width}"
            class="stroke-danger"
            stroke-dasharray="4 3"
            shape-rendering="crispEdges"
          />
          <text x="2" y={y(window) - 5} class="fill-muted">{t('context|window')}</text>
        {/if}
        {#if slot < 8}<path d="M{middle} 2V{floor + 9}" class="stroke-ink" />{/if}
        {#each kinds as kind (kind)}
          <path
            d={marks.flatMap((mark) => (mark.kind === kind ? mark.path : [])).join('')}
            fill={markLooks[kind].color}
          />
        {/each}
        <g stroke-width="3" stroke-linecap="round">
          <path d="M2 {floor + 9}H{end - slot / 2}" class="stroke-line-strong" />
          <path d="M2 {floor + 9}H{middle}" class="stroke-accent" />
          <circle cx={middle} cy={floor + 9} r="6.5" class="fill-accent stroke-surface" stroke-width="2" />
        </g>
      </g>
    </svg>
  {/if}
</div>
<ChartLegend {kinds} {perBar} {children} />
