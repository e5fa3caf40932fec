<script lang="ts">
  import { revealHidden } from '$features/timeline/words';
  import type { Trust } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';

  const { trust }: { trust: Trust } = $props();

  const items = $derived(trust.items.toSorted((a, b) => Number(b.changed) - Number(a.changed)));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<ul
  aria-label={t('What the folder brings')}
  tabindex="0"
  class="bg-sunken max-h-56 min-h-12 divide-y overflow-y-auto rounded-md border text-sm wrap-anywhere"
>
  {#each items as item, index (index)}
    <li class="px-2 py-1.5">
      <div class="flex items-start gap-2">
        <p class="min-w-0 flex-1">
          <span class="font-medium">{revealHidden(item.path)}</span>
          <span class="text-muted">{said(item.what)}</span>
        </p>
        {#if item.changed && (trust.lapsed || trust.agentsWait)}
          <span class="border-warning text-warning shrink-0 rounded-sm border px-1 text-xs">
            {t('Changed')}
          </span>
        {/if}
      </div>
      {#each item.lines as line, at (at)}
        <p class="pl-[2ch] -indent-[2ch] font-mono text-xs whitespace-pre-wrap">
          {revealHidden(line)}
        </p>
      {/each}
    </li>
  {/each}
</ul>
