<script lang="ts">
  import type { Step } from '$lib/backend';
  import { formatInteger, formatShare } from '$lib/format';
  import { basisWords, describeCost } from './words';

  const { step }: { step: Step } = $props();

  const facts = $derived.by(() => {
    if (step.eventId === 0) return [`for ${step.model}`];
    const cached = `${formatShare(step.cachedTokens, step.size.tokens)} cached`;
    const written = step.cacheWriteTokens
      ? [`${formatInteger(step.cacheWriteTokens)} written to the cache`]
      : [];
    const usage =
      step.size.basis === 'reported' ? [cached, ...written, `${formatInteger(step.outputTokens)} out`] : [];
    return [...usage, describeCost(step)];
  });
</script>

<div class="flex flex-wrap items-baseline justify-between gap-x-4">
  <p>
    <span class="text-xl font-semibold">{formatInteger(step.size.tokens)}</span>
    <span class="text-muted text-sm">tokens ({basisWords[step.size.basis]})</span>
  </p>
  <p class="text-muted min-w-0 text-sm wrap-anywhere" title="Model: {step.model}">{facts.join(' · ')}</p>
</div>
