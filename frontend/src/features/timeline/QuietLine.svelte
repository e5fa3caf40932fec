<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    icon: LucideIcon;
    warning?: boolean;
    children: Snippet;
  }

  const { icon: Icon, warning = false, children }: Props = $props();
</script>

<p class="text-muted flex gap-2 py-1 text-sm normal-nums">
  <Icon size={14} class={['mt-0.5 shrink-0', warning && 'text-warning']} />
  <span class="min-w-0 wrap-anywhere">{@render children()}</span>
</p>
