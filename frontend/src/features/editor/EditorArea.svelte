<script lang="ts">
  import Boundary from '$lib/ui/Boundary.svelte';
  import EmptyEditor from './EmptyEditor.svelte';
  import FileEditor from './FileEditor.svelte';
  import { tabs } from './tabs.svelte';
  import TabStrip from './TabStrip.svelte';
  import { reportUnsavedFiles } from './unsaved.svelte';

  reportUnsavedFiles();
  $effect(() => tabs.rememberCursors());
</script>

{#if tabs.active}
  <div class="flex h-full flex-col">
    <TabStrip />
    <div id="editor-panel" role="tabpanel" aria-label={tabs.active.title} class="min-h-0 flex-1">
      <!-- A keyed list of one: each tab gets its own component, whose props never turn into another tab's. -->
      {#each [tabs.active] as tab (tab)}
        <Boundary>
          {#if tab.file}
            <FileEditor file={tab.file} />
          {:else}
            <tab.view.component {...tab.view.props} />
          {/if}
        </Boundary>
      {/each}
    </div>
  </div>
{:else}
  <EmptyEditor />
{/if}
