<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    open?: boolean;
    children: Snippet;
  }

  let { label, open = $bindable(false), children }: Props = $props();
</script>

<!-- @component Folds away what few people need. Its children take part in the parent's layout. -->
<button
  type="button"
  aria-expanded={open}
  class="text-muted hover:text-ink flex w-fit shrink-0 items-center gap-1 rounded-sm text-sm font-medium"
  onclick={() => (open = !open)}
>
  <ChevronRight size={14} class={[open && 'rotate-90']} />{label}
</button>
{#if open}{@render children()}{/if}
