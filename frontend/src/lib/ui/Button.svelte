<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'secondary' | 'quiet';
  }

  const { variant = 'secondary', class: extra, children, ...rest }: Props = $props();

  const looks = {
    primary:
      'bg-accent text-on-accent enabled:hover:bg-[color-mix(in_srgb,var(--color-accent)_88%,var(--color-ink))] focus-visible:outline-offset-2',
    secondary: 'border border-line-strong enabled:hover:bg-hover',
    quiet: 'text-muted enabled:hover:bg-hover enabled:hover:text-ink',
  };
</script>

<button
  type="button"
  class={[
    'inline-flex h-7 shrink-0 items-center justify-center gap-1.5 rounded-md px-2.5 text-sm font-medium whitespace-nowrap disabled:opacity-50',
    looks[variant],
    extra,
  ]}
  {...rest}
>
  {@render children?.()}
</button>
