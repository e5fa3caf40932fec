<script lang="ts">
  import { t } from '$lib/i18n';
  import type { Completion } from './completion.svelte';
  import Price from './Price.svelte';

  const { id, completion }: { id: string; completion: Completion } = $props();

  const { options, active, begun } = $derived(completion);

  const advice = $derived.by(() => {
    if (!active?.resource) return t('Add :10-20 for lines');
    return active.resource.template ? t('Fill in the parts in braces') : t('A resource of an MCP server');
  });

  $effect(() => {
    if (active) document.getElementById(`${id}-${completion.index}`)?.scrollIntoView({ block: 'nearest' });
  });
</script>

<!-- svelte-ignore a11y_no_static_element_interactions (the field keeps the focus, and hears the keys) -->
<div
  class="menu absolute inset-x-0 bottom-full mb-1.5 max-w-none min-w-0 text-sm"
  onmousedown={(event) => event.preventDefault()}
>
  <ul
    {id}
    role="listbox"
    aria-label={begun ? t('Things to mention') : t('Commands')}
    class="max-h-[50vh] overflow-y-auto"
    tabindex="0"
  >
    {#each options as option, index (option.piece)}
      {const price = $derived(completion.prices.get(option.piece))}
      <!-- svelte-ignore a11y_click_events_have_key_events (as above) -->
      <li
        id="{id}-{index}"
        role="option"
        aria-selected={option === active}
        title={option.icon && !option.excerpt ? option.piece : option.detail}
        class="aria-selected:bg-selected hover:bg-hover flex h-6.5 cursor-default items-center gap-2 rounded-md px-2"
        onclick={() => completion.accept(option)}
      >
        {#if option.icon}<option.icon size={14} class="text-muted shrink-0" />{/if}
        <span class={option.icon ? 'truncate' : 'max-w-2/3 min-w-[11ch] shrink-0 truncate font-mono'}>
          {option.name}
        </span>
        <span class="text-muted min-w-0 flex-1 truncate">{option.detail}</span>
        {#if option.kind}<span class="text-muted shrink-0 text-xs">{option.kind}</span>{/if}
        {#if price}<Price {price} />{/if}
      </li>
    {/each}
  </ul>
  <p class="text-muted -mx-1 mt-1 flex justify-between gap-2 border-t px-3 pt-1.5 pb-0.5 text-xs">
    <span class={['truncate', !begun && 'font-mono']}>{active?.usage ?? advice}</span>
    <span class="shrink-0">{t('Tab completes')}</span>
  </p>
</div>
