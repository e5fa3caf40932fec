<script lang="ts">
  import type { Step } from '$lib/backend';
  import { formatInteger, formatShare } from '$lib/format';
  import { rich, t } from '$lib/i18n';
  import Phrase from '$lib/i18n/Phrase.svelte';
  import { basisWords, describeCost } from './words';

  const { step }: { step: Step } = $props();

  const facts = $derived.by(() => {
    if (step.eventId === 0) return [t('for {model}', { model: step.model })];
    const cached = t('{share} cached', { share: formatShare(step.cachedTokens, step.size.tokens) });
    const written = step.cacheWriteTokens
      ? [t('{n, number} written to the cache', { n: step.cacheWriteTokens })]
      : [];
    const usage =
      step.size.basis === 'reported'
        ? [cached, ...written, t('{n, number} out', { n: step.outputTokens })]
        : [];
    return [...usage, describeCost(step)];
  });
</script>

{#snippet amount()}<span class="text-ink text-xl font-semibold">
    {formatInteger(step.size.tokens)}
  </span>{/snippet}

<div class="flex flex-wrap items-baseline justify-between gap-x-4">
  <p class="text-muted text-sm">
    <Phrase
      parts={rich('{amount} {n, plural, one {token} other {tokens}} ({basis})', {
        amount,
        n: step.size.tokens,
        basis: basisWords[step.size.basis],
      })}
    />
  </p>
  <p
    class="text-muted flex min-w-0 flex-wrap gap-x-1 text-sm wrap-anywhere"
    title={t('Model: {model}', { model: step.model })}
  >
    {#each facts as fact, index (index)}<span>{index < facts.length - 1 ? `${fact} · ` : fact}</span>{/each}
  </p>
</div>
