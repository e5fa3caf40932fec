<script lang="ts">
  import Brain from '@lucide/svelte/icons/brain';
  import Check from '@lucide/svelte/icons/check';
  import Image from '@lucide/svelte/icons/image';
  import Wrench from '@lucide/svelte/icons/wrench';
  import { formatTokens } from '$lib/format';
  import { t } from '$lib/i18n';
  import { type Choice, describePrices } from './choices';

  const { choice, current, named }: { choice: Choice; current: boolean; named: boolean } = $props();

  const { model } = $derived(choice);
  const abilities = $derived([
    { icon: Wrench, label: t('Calls tools'), has: model?.tools },
    { icon: Image, label: t('Sees images'), has: model?.images },
    { icon: Brain, label: t('verb|Reasons'), has: model?.reasoning },
  ]);
</script>

<Check size={13} class={['text-accent shrink-0', !current && 'invisible']} />
<span class="flex min-w-0 flex-1 items-baseline gap-1.5" title={model?.name}>
  <span class="truncate">{choice.typed ? t('Use “{id}”', { id: choice.id }) : choice.id}</span>
  {#if named}<span class="text-muted max-w-24 shrink-0 truncate text-xs">{choice.profile}</span>{/if}
</span>
{#if model}
  <span class="text-muted flex w-12 shrink-0 justify-between">
    {#each abilities as { icon: Icon, label, has } (label)}
      {#if has}
        <span role="img" aria-label={label} title={label}><Icon size={13} /></span>
      {:else}
        <span class="w-3.25"></span>
      {/if}
    {/each}
  </span>
  <span class="text-muted w-11 shrink-0 text-right text-xs tabular-nums">
    {model.contextWindow > 0 ? formatTokens(model.contextWindow) : '–'}
  </span>
  <span class="text-muted w-22 shrink-0 text-right text-xs whitespace-nowrap tabular-nums">
    {describePrices(model) || '–'}
  </span>
{:else if choice.typed}
  <span class="text-muted shrink-0 text-xs">{t('as typed')}</span>
{/if}
