<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';
  import Spinner from '$lib/ui/Spinner.svelte';

  interface Props {
    icon: LucideIcon;
    label: string;
    open: boolean;
    ontoggle: (open: boolean) => void;
    busy?: boolean;
    /** Takes the label's place. A control in it must be `relative`, to lie above the toggle. */
    words?: Snippet;
    /** Facts at the end of the line. */
    children?: Snippet;
  }

  const { icon: Icon, label, open, ontoggle, busy = false, words, children }: Props = $props();
</script>

<div class="group/line text-muted relative -mx-1.5 flex h-6 items-center gap-2 px-1.5">
  <button
    type="button"
    class="hover:bg-hover absolute inset-0 rounded-sm"
    aria-label={label}
    aria-expanded={open}
    title={label}
    onclick={() => ontoggle(!open)}
  ></button>
  <span class="pointer-events-none flex size-3.5 shrink-0 items-center justify-center">
    {#if busy}<Spinner />{:else}<Icon size={14} />{/if}
  </span>
  <span class="flex min-w-0 items-center whitespace-pre">
    {#if words}{@render words()}{:else}<span class="truncate">{label}</span>{/if}
  </span>
  <ChevronRight
    size={12}
    class={[
      'pointer-events-none -ml-1 shrink-0',
      open ? 'rotate-90' : 'opacity-0 group-focus-within/line:opacity-100 group-hover/line:opacity-100',
    ]}
  />
  <span class="ml-auto flex shrink-0 items-center gap-2 text-xs">{@render children?.()}</span>
</div>
