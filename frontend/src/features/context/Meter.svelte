<script lang="ts">
  import type { ClassValue } from 'svelte/elements';
  import { session } from '$features/session/session.svelte';
  import type { Size } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { formatCost, formatShare, formatTokens } from '$lib/format';
  import { t } from '$lib/i18n';
  import { basisWords, describeTokens, describeWindow } from './words';
  import ZoneBar from './ZoneBar.svelte';

  const { size, class: extra }: { size: Size; class: ClassValue } = $props();

  const nearlyFull = 0.85;

  const { limits, lastUsage: usage, children } = $derived(session.transcript);
  const cost = $derived(session.feed?.cost ?? 0);
  const title = $derived(
    [
      t('{n, plural, one {# token} other {# tokens}}, {basis}.', {
        n: size.tokens,
        basis: basisWords[size.basis],
      }),
      ...(limits ? [describeWindow(limits)] : []),
      t('Opens the context inspector.'),
    ].join('\n'),
  );

  function inspect(): void {
    session.inspect(session.feed);
    void commands.run('context.open');
  }
</script>

<!-- In a crowded bar, the figures that don't fit wrap out of sight. -->
<button type="button" class={[extra, 'min-w-0 flex-wrap gap-x-3 overflow-hidden']} {title} onclick={inspect}>
  <span class="flex h-full min-w-0 items-center gap-1.5">
    {#if limits}
      {const fill = $derived({ used: formatTokens(size.tokens), window: formatTokens(limits.window) })}
      <ZoneBar {size} whole={Math.max(limits.window, size.tokens)} class="h-1.5 w-14" />
      <span class={[size.tokens > limits.window * nearlyFull && 'text-warning']}>
        {limits.source === 'assumed'
          ? t('{used} of an assumed {window}', fill)
          : t('{used} of {window}', fill)}
      </span>
    {:else}
      {describeTokens(size.tokens)}
    {/if}
    <span class="-ml-0.5 truncate">({basisWords[size.basis]})</span>
  </span>
  {#if usage}<span>
      {t('cache {share}', { share: formatShare(usage.cachedTokens, usage.inputTokens) })}
    </span>{/if}
  {#if cost > 0}<span
      title={children.length > 0
        ? t('What this session and its sub-agents have cost, as the providers reported it')
        : t('What this session has cost, as the provider reported it')}
    >
      {formatCost(cost)}
    </span>{/if}
</button>
