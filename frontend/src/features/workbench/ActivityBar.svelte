<script lang="ts">
  import { commands, keysOf } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { layout } from './layout.svelte';
  import { isAvailable, sideViews } from './sideViews';
</script>

<nav
  data-part
  aria-label={t('Side views')}
  class="bg-chrome flex w-11 shrink-0 flex-col items-center gap-1 border-r py-1.5"
>
  {#each sideViews as view (view.id)}
    {const shown = $derived(isAvailable(view) && layout.shows(view.id))}
    {const keys = $derived(keysOf(commands.find(`view.${view.id}`)))}
    <button
      type="button"
      aria-label={view.title}
      aria-pressed={shown}
      title={keys ? `${view.title} (${keys})` : view.title}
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
