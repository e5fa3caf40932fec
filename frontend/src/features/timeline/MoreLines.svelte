<script lang="ts">
  import { t } from '$lib/i18n';
  import { view } from './view.svelte';

  interface Props {
    key: string;
    total: number;
    shown: number;
    /** How many lines are shown when folded. */
    folded: number;
    which: 'more' | 'earlier';
  }

  const { key, total, shown, folded, which }: Props = $props();

  /** Lines are added a page at a time, so that no click can flood the page. */
  const page = 400;
  const next = $derived(Math.min(total - shown, page));
  const label = $derived.by(() => {
    if (next <= 0) return t('Show less');
    const amounts = { n: next, hidden: total - shown };
    if (amounts.hidden > page)
      return which === 'more'
        ? t('Show {n, plural, one {# more line} other {# more lines}} of {hidden}', amounts)
        : t('Show {n, plural, one {# earlier line} other {# earlier lines}} of {hidden}', amounts);
    return which === 'more'
      ? t('Show {n, plural, one {# more line} other {# more lines}}', amounts)
      : t('Show {n, plural, one {# earlier line} other {# earlier lines}}', amounts);
  });
</script>

{#if total > folded}
  <button
    type="button"
    class={[
      'text-muted hover:bg-hover hover:text-ink h-6 w-full px-2.5 text-left text-xs',
      which === 'more' ? 'border-t' : 'border-b',
    ]}
    onclick={() => view.setLines(key, next > 0 ? shown + next : folded)}
  >
    {label}
  </button>
{/if}
