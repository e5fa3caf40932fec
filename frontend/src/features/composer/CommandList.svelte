<script lang="ts">
  import { typed } from '$features/session/slash.svelte';
  import type { Completion } from './completion.svelte';

  const { id, completion }: { id: string; completion: Completion } = $props();

  const { options, active } = $derived(completion);
</script>

<div class="menu absolute inset-x-0 bottom-full mb-1.5 max-w-none text-sm">
  <ul {id} role="listbox" aria-label="Commands">
    {#each options as command, index (command.name)}
      <!-- svelte-ignore a11y_click_events_have_key_events (the field keeps the focus, and hears the keys) -->
      <li
        id="{id}-{index}"
        role="option"
        aria-selected={command === active}
        title={command.description}
        class="aria-selected:bg-selected hover:bg-hover flex h-6.5 cursor-default items-center gap-3 rounded-md px-2"
        onmousedown={(event) => event.preventDefault()}
        onclick={() => completion.accept(command)}
      >
        <span class="min-w-[10ch] shrink-0 font-mono">{typed(command)}</span>
        <span class="text-muted truncate">{command.description}</span>
      </li>
    {/each}
  </ul>
  {#if active}
    <p class="text-muted -mx-1 mt-1 flex justify-between gap-2 border-t px-3 pt-1.5 pb-0.5 text-xs">
      <span class="font-mono">{typed(active)} {active.arguments}</span>Tab completes
    </p>
  {/if}
</div>
