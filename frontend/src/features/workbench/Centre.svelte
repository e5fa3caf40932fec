<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import EditorArea from '$features/editor/EditorArea.svelte';
  import { t } from '$lib/i18n';
  import BottomPanel from './BottomPanel.svelte';
  import { layout } from './layout.svelte';

  let group: ReturnType<typeof PaneGroup>;

  const share = $derived(layout.now.bottomOpen ? (layout.now.bottomShare ?? 33) : 0);

  function keepSize(): void {
    const bottomShare = Math.round(group.getLayout()[1] ?? 0);
    if (bottomShare !== share) layout.change(bottomShare ? { bottomShare } : { bottomOpen: false });
  }
</script>

<PaneGroup bind:this={group} direction="vertical" keyboardResizeBy={4}>
  <Pane defaultSize={100 - share} minSize={15}><div data-part class="h-full"><EditorArea /></div></Pane>
  <PaneResizer
    aria-label={t('Resize the bottom panel')}
    aria-orientation="horizontal"
    disabled={share === 0}
    class={['resizer h-px after:inset-x-0 after:-top-0.5 after:h-1.5', share === 0 && 'hidden']}
    onDraggingChange={(dragging) => dragging || keepSize()}
    onkeyup={keepSize}
  />
  <Pane collapsible defaultSize={share} minSize={15}>
    {#if layout.now.bottomOpen}<BottomPanel />{/if}
  </Pane>
</PaneGroup>
