<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '$lib/i18n';
  import type { MarkKind } from './chart';
  import Mark from './Mark.svelte';
  import { markLooks, newOpacity } from './marks';

  const { kinds, perBar, children }: { kinds: MarkKind[]; perBar: number; children: Snippet } = $props();
</script>

<ul
  class="text-muted flex shrink-0 flex-wrap gap-x-2 @md:gap-x-3 px-3 text-xs *:flex *:items-center *:gap-1"
  aria-label={t('Legend')}
>
  <li><span class="bg-zone-history size-2 rounded-xs"></span>{t('Cached')}</li>
  <li><span class="bg-zone-history size-2 rounded-xs" style:opacity={newOpacity}></span>{t('tokens|New')}</li>
  {#each kinds as kind (kind)}<li><Mark {kind} />{markLooks[kind].title}</li>{/each}
  {#if perBar > 1}<li>
      {t('A bar is the largest of {n, plural, one {# step} other {# steps}}', { n: perBar })}
    </li>{/if}
  {@render children()}
</ul>
