<script lang="ts">
  import { untrack } from 'svelte';
  import Boundary from '$lib/ui/Boundary.svelte';
  import FileEditor from '../FileEditor.svelte';
  import { tabs } from '../tabs.svelte';
  import { tabDrag } from './drag.svelte';
  import type { EditorPane } from './pane.svelte';
  import TabStrip from './TabStrip.svelte';

  const { pane }: { pane: EditorPane } = $props();

  const drop = $derived(tabDrag.over(pane));

  function enter(): void {
    untrack(() => tabs.select(pane.active));
  }
</script>

<div data-editor-pane={pane.id} class="flex h-full flex-col" onfocusin={enter} onpointerdowncapture={enter}>
  <TabStrip {pane} />
  <div
    id="{pane.id}-panel"
    role="tabpanel"
    aria-label={pane.active?.title}
    tabindex="-1"
    class="relative min-h-0 flex-1 outline-none"
  >
    <!-- A keyed list of one: each tab gets its own component, whose props never turn into another tab's. -->
    {#each pane.active ? [pane.active] : [] as tab (tab)}
      <Boundary>
        {#if tab.file}
          <FileEditor file={tab.file} seat={tab.seat} />
        {:else}
          <tab.view.component {...tab.view.props} />
        {/if}
      </Boundary>
    {/each}
    {#if drop && drop.index === undefined}
      <div class={['bg-selected absolute inset-y-0 right-0 z-10', drop.beside ? 'w-1/2' : 'w-full']}></div>
    {/if}
  </div>
</div>
