<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    icon: LucideIcon;
    title: string;
    detail: string;
    /** Actions that lead out of the state. */
    children?: Snippet;
  }

  const { icon: Icon, title, detail, children }: Props = $props();
</script>

<div
  class={[
    'flex h-full flex-col items-center gap-1 p-6 text-center',
    children ? 'justify-center-safe overflow-y-auto' : 'justify-center overflow-hidden',
  ]}
>
  <Icon size={24} strokeWidth={1.5} class="text-muted mb-2" />
  <p class="font-medium">{title}</p>
  <p class="text-muted max-w-72 text-sm text-pretty wrap-anywhere">{detail}</p>
  {#if children}
    <div class="mt-3 flex flex-wrap justify-center gap-2 *:h-auto *:min-h-7 *:shrink *:whitespace-normal">
      {@render children()}
    </div>
  {/if}
</div>
