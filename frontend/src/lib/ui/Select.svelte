<script lang="ts">
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import type { HTMLSelectAttributes } from 'svelte/elements';

  interface Props extends HTMLSelectAttributes {
    choices: string[];
    value: string;
  }

  let { choices, value = $bindable(), class: extra, ...rest }: Props = $props();
</script>

<div class={['relative', extra]}>
  <select {...rest} class="field appearance-none disabled:opacity-50" bind:value>
    {#each choices as choice (choice)}<option>{choice}</option>{/each}
  </select>
  <ChevronsUpDown size={12} class="text-muted pointer-events-none absolute top-2 right-2" />
</div>
