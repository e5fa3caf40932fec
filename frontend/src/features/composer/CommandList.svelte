<script lang="ts">
  import { typed } from '$features/session/slash.svelte';
  import type { Completion } from './completion.svelte';

  const { id, completion }: { id: string; completion: Completion } = $props();
</script>

<ul {id} role="listbox" aria-label="Commands" class="menu absolute inset-x-0 bottom-full mb-1.5 max-w-none">
  {#each completion.options as command, index (command.name)}
    <!-- svelte-ignore a11y_click_events_have_key_events (the field keeps the focus, and hears the keys) -->
    <li
      id="{id}-{index}"
      role="option"
      aria-selected={index === completion.index}
      class="aria-selected:bg-selected hover:bg-hover cursor-default rounded-md px-2 py-1 text-sm"
      onmousedown={(event) => event.preventDefault()}
      onclick={() => completion.accept(command)}
    >
      <p class="font-mono">{typed(command)} <span class="text-muted">{command.arguments}</span></p>
      <p class="text-muted">{command.description}</p>
    </li>
  {/each}
</ul>
