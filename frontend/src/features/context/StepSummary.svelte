<script lang="ts">
  import type { Inspection } from '$lib/backend';
  import { formatBytes, formatCost, formatInteger, formatShare, formatTokens } from '$lib/format';
  import { zoneLooks } from './zones';

  const { inspection }: { inspection: Inspection } = $props();

  const { zones } = $derived(inspection);
  const usage = $derived(inspection.usage?.inputTokens ? inspection.usage : undefined);
  const estimate = $derived(zones.reduce((sum, zone) => sum + zone.tokens, 0));
  const shares = $derived(
    zones.map((zone) => `${zoneLooks[zone.name].title} ${formatShare(zone.tokens, estimate)}`).join(', '),
  );
  const facts = $derived(
    [
      usage && `${formatShare(usage.cachedTokens, usage.inputTokens)} cached`,
      usage?.cost && formatCost(usage.cost),
      formatBytes(inspection.bytes),
      inspection.model,
    ].filter(Boolean),
  );
</script>

<div class="shrink-0 border-b px-3 pb-3">
  <p class="truncate">
    <span class="text-xl font-semibold">
      {usage ? formatInteger(usage.inputTokens) : `~${formatInteger(estimate)}`}
    </span>
    <span class="text-muted text-sm">tokens, {usage ? 'as reported' : 'estimated'}</span>
  </p>
  <p class="text-muted truncate text-sm" title={facts.join(' · ')}>{facts.join(' · ')}</p>
  <div
    class="mt-2 flex h-2 gap-0.5 overflow-hidden rounded-full"
    role="img"
    aria-label={shares}
    title={shares}
  >
    {#each zones.filter((zone) => zone.tokens > 0) as zone (zone.name)}
      <span class={['min-w-1 basis-0', zoneLooks[zone.name].fill]} style:flex-grow={zone.tokens}></span>
    {/each}
  </div>
  <dl class="mt-1.5 flex justify-between gap-2 text-xs">
    {#each zones as { name, tokens } (name)}
      <div>
        <dt class="text-muted flex items-center gap-1">
          <span class={['size-1.5 rounded-full', zoneLooks[name].fill]}></span>{zoneLooks[name].title}
        </dt>
        <dd class="pl-2.5">~{formatTokens(tokens)}</dd>
      </div>
    {/each}
  </dl>
</div>
