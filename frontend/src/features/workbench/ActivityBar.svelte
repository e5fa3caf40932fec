<script lang="ts">
  import { commands, keysOf } from '$lib/commands.svelte';
  import { layout } from './layout.svelte';
  import { isAvailable, sideViews } from './sideViews';
</script>

<nav aria-label="Side views" class="bg-chrome flex w-11 shrink-0 flex-col items-center gap-1 border-r py-1.5">
  {#each sideViews as view (view.id)}
    {const shown = $derived(isAvailable(view) && layout.shows(view.id))}
    <button
      type="button"
      aria-label={view.title}
      aria-pressed={shown}
      title="{view.title} ({keysOf(commands.find(`view.${view.id}`))})"
      disabled={!isAvailable(view)}
      class={[
        'grid size-8 place-items-center rounded-md last:mt-auto disabled:opacity-40',
        shown ? 'bg-selected text-accent' : 'text-muted enabled:hover:bg-hover enabled:hover:text-ink',
      ]}
      onclick={() => layout.change({ sideView: view.id, sideOpen: !shown })}
    >
      <view.icon size={18} strokeWidth={1.75} />
    </button>
  {/each}
</nav>
