<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import { t } from '$lib/i18n';
  import EmptyEditor from './EmptyEditor.svelte';
  import { encodingDialog } from './form/dialog.svelte';
  import EncodingDialog from './form/EncodingDialog.svelte';
  import { tabDrag } from './panes/drag.svelte';
  import { rememberPanes } from './panes/memory';
  import PaneView from './panes/PaneView.svelte';
  import { tabs } from './tabs.svelte';
  import { followUnsavedFiles } from './unsaved.svelte';

  const { panes } = tabs;

  let group = $state<ReturnType<typeof PaneGroup>>();

  followUnsavedFiles();
  $effect(() => rememberPanes(panes.all, panes.focused));

  function keepSizes(): void {
    const shares = group?.getLayout() ?? [];
    panes.all.forEach((pane, index) => (pane.share = shares[index] ?? pane.share));
  }
</script>

{#if tabs.all.length > 0}
  <PaneGroup bind:this={group} direction="horizontal" keyboardResizeBy={4}>
    {#each panes.all as pane, order (pane)}
      {#if order > 0}
        <PaneResizer
          aria-label={t('Resize the editor panes')}
          aria-orientation="vertical"
          class="resizer w-px after:inset-y-0 after:-left-0.5 after:w-1.5"
          onDraggingChange={(dragging) => dragging || keepSizes()}
          onkeyup={keepSizes}
        />
      {/if}
      <Pane {order} defaultSize={pane.share} minSize={15}><PaneView {pane} /></Pane>
    {/each}
  </PaneGroup>
{:else}
  <EmptyEditor />
{/if}

{#if tabDrag.now}
  <div
    class="bg-raised shadow-popup pointer-events-none fixed z-40 rounded-md border px-2 py-0.5"
    style:left="{tabDrag.now.x + 12}px"
    style:top="{tabDrag.now.y + 12}px"
  >
    {tabDrag.now.tab.title}
  </div>
{/if}

{#each encodingDialog.file ? [encodingDialog.file] : [] as file (file)}
  <EncodingDialog
    {file}
    onclose={() => {
      encodingDialog.file = undefined;
      void tabs.focus();
    }}
  />
{/each}
