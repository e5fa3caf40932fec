<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, children }: { title: string; children?: Snippet } = $props();
</script>

<!-- @component The title of a part of a page. Its children go at the right end. -->
<div class="flex min-h-7 items-center justify-between gap-2">
  <h3 class="section-title">{title}</h3>
  {@render children?.()}
</div>
