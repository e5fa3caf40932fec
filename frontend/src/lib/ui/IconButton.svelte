<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    icon: LucideIcon;
    label: string;
  }

  const { icon: Icon, label, class: extra, ...rest }: Props = $props();
</script>

<button
  type="button"
  aria-label={label}
  title={label}
  class={[
    'text-muted enabled:hover:bg-hover enabled:hover:text-ink inline-flex size-6 shrink-0 items-center justify-center rounded-sm disabled:opacity-40',
    extra,
  ]}
  {...rest}
>
  <Icon size={15} />
</button>
