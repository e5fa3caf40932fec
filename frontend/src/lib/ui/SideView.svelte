<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, actions, children }: Props = $props();
</script>

<section aria-label={title} class="flex h-full flex-col">
  <header class="flex h-9 shrink-0 items-center justify-between pr-2 pl-3 select-none">
    <h2 class="section-title truncate">{title}</h2>
    {@render actions?.()}
  </header>
  <div class="min-h-0 flex-1">{@render children()}</div>
</section>
