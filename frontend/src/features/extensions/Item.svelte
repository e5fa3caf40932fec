<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    /** What a click does. */
    title: string;
    onclick: () => unknown;
    children: Snippet;
    /** Controls of its own, which can't lie in the button. */
    extra?: Snippet;
  }

  const { title, onclick, children, extra }: Props = $props();
</script>

<li class="group/item hover:bg-hover relative mx-1 rounded-sm">
  <button
    type="button"
    class="flex w-full flex-col rounded-sm px-2 py-1 text-left normal-nums -outline-offset-2 *:max-w-full"
    {title}
    {onclick}
  >
    {@render children()}
  </button>
  {@render extra?.()}
</li>
