<script lang="ts">
  import { count } from '$lib/format';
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
    {next > 0 ? `Show ${count(next, `${which} line`)}` : 'Show less'}{total - shown > page
      ? ` of ${total - shown}`
      : ''}
  </button>
{/if}
