<script lang="ts">
  import type { Snippet } from 'svelte';

  const { bar, children }: { bar?: Snippet; children: Snippet } = $props();

  function onfocus({ currentTarget }: FocusEvent & { currentTarget: HTMLElement }): void {
    currentTarget.querySelector<HTMLElement>('[role=tree]')?.focus();
  }
</script>

<!-- @component A view of the bottom panel, which passes the focus to its list if it has one. -->
<div class="flex h-full flex-col">
  {#if bar}<div class="flex h-9 shrink-0 items-center gap-2 px-3">{@render bar()}</div>{/if}
  <div class="min-h-0 flex-1 outline-none" tabindex="-1" data-autofocus {onfocus}>{@render children()}</div>
</div>
