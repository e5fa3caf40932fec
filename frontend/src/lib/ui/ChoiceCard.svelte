<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    icon: LucideIcon;
    label: string;
    detail: string;
    suggested?: boolean;
  }

  const { icon: Icon, label, detail, suggested = false, children, ...rest }: Props = $props();
</script>

<!-- @component A large button with a line of explanation. Its children go at the right end. -->
<button
  type="button"
  class={[
    'flex w-full min-w-0 items-center gap-3 rounded-lg border px-3 py-2 text-left',
    suggested ? 'border-accent/50 bg-accent/5 hover:bg-selected' : 'hover:bg-hover',
  ]}
  {...rest}
>
  <Icon size={18} strokeWidth={1.75} class={['shrink-0', suggested ? 'text-accent' : 'text-muted']} />
  <span class="min-w-0 flex-1">
    <span class="block truncate font-medium">{label}</span>
    <span class="text-muted block text-sm wrap-anywhere">{detail}</span>
  </span>
  {@render children?.()}
</button>
