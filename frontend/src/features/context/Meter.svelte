<script lang="ts">
  import type { ClassValue } from 'svelte/elements';
  import { session } from '$features/session/session.svelte';
  import type { Size } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { formatCost, formatInteger, formatShare, formatTokens } from '$lib/format';
  import { basisWords, describeWindow } from './words';
  import ZoneBar from './ZoneBar.svelte';

  const { size, class: extra }: { size: Size; class: ClassValue } = $props();

  const nearlyFull = 0.85;

  const { limits, lastUsage: usage, cost } = $derived(session.transcript);
  const title = $derived(
    [
      `${formatInteger(size.tokens)} tokens, ${basisWords[size.basis]}.`,
      ...(limits ? [describeWindow(limits)] : []),
      'Opens the context inspector.',
    ].join('\n'),
  );
</script>

<button type="button" class={[extra, 'gap-3']} {title} onclick={() => commands.run('context.open')}>
  <span class="flex items-center gap-1.5">
    {#if limits}
      <ZoneBar {size} whole={Math.max(limits.window, size.tokens)} class="h-1.5 w-14" />
      <span class={[size.tokens > limits.window * nearlyFull && 'text-warning']}>
        {formatTokens(size.tokens)} of {limits.source === 'assumed' ? 'an assumed ' : ''}{formatTokens(
          limits.window,
        )}
      </span>
    {:else}
      {formatTokens(size.tokens)} tokens
    {/if}
    <span class="-ml-0.5">({basisWords[size.basis]})</span>
  </span>
  {#if usage}<span>cache {formatShare(usage.cachedTokens, usage.inputTokens)}</span>{/if}
  {#if cost > 0}<span title="What this session has cost, as the provider reported it">
      {formatCost(cost)}
    </span>{/if}
</button>
