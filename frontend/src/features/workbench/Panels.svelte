<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import { innerWidth } from 'svelte/reactivity/window';
  import { project } from '$features/project/project.svelte';
  import Welcome from '$features/project/Welcome.svelte';
  import AgentPanel from '$features/timeline/AgentPanel.svelte';
  import { t } from '$lib/i18n';
  import Boundary from '$lib/ui/Boundary.svelte';
  import Centre from './Centre.svelte';
  import { layout } from './layout.svelte';
  import { lifecycle } from './lifecycle.svelte';
  import { scale } from './scale.svelte';
  import SideBar from './SideBar.svelte';
  import { shownSideView } from './sideViews';
  import { fitPanels, leastWidths } from './widths';

  const activityBarPx = 44;

  let group: ReturnType<typeof PaneGroup>;

  // Paneforge counts in percent, and lays out again from the default sizes whenever they change.
  const room = $derived((innerWidth.current ?? 0) / scale.factor - activityBarPx);
  const percent = (px: number): number => (px / room) * 100;
  const least = $derived(leastWidths(room));
  const widths = $derived(
    fitPanels(room, {
      side: shownSideView() ? layout.now.sideWidth : 0,
      agent: project.isOpen && layout.now.agentOpen ? layout.now.agentWidth : 0,
    }),
  );

  function keepSizes(): void {
    const [side = 0, , agent = 0] = group.getLayout().map((size) => Math.round((size / 100) * room));
    if (side !== widths.side) layout.change(side ? { sideOpen: true, sideWidth: side } : { sideOpen: false });
    if (agent !== widths.agent)
      layout.change(agent ? { agentOpen: true, agentWidth: agent } : { agentOpen: false });
  }
</script>

{#snippet resizer(label: string, disabled: boolean)}
  <PaneResizer
    aria-label={label}
    aria-orientation="vertical"
    {disabled}
    class={['resizer w-px after:inset-y-0 after:-left-0.5 after:w-1.5', disabled && 'hidden']}
    onDraggingChange={(dragging) => dragging || keepSizes()}
    onkeyup={keepSizes}
  />
{/snippet}

<PaneGroup bind:this={group} direction="horizontal" keyboardResizeBy={2}>
  <Pane
    collapsible
    defaultSize={percent(widths.side)}
    minSize={percent(least.side)}
    class="data-collapsed:invisible"
  >
    <SideBar />
  </Pane>
  {@render resizer(t('Resize the side bar'), !shownSideView())}
  <Pane defaultSize={percent(room - widths.side - widths.agent)} minSize={percent(least.editor)}>
    <main class="h-full">
      {#if project.isOpen}<Centre />{:else}<Welcome open={lifecycle.open} />{/if}
    </main>
  </Pane>
  {@render resizer(t('Resize the agent panel'), widths.agent === 0)}
  <Pane
    collapsible
    defaultSize={percent(widths.agent)}
    minSize={percent(least.agent)}
    class="data-collapsed:invisible"
  >
    {#if project.isOpen}
      <!-- It keeps a width while collapsed, or the timeline would measure its rows wrongly. -->
      <aside
        data-part
        aria-label={t('Agent panel')}
        class="h-full"
        style:min-width="{(least.agent - 2) * scale.factor}px"
      >
        <Boundary><AgentPanel /></Boundary>
      </aside>
    {/if}
  </Pane>
</PaneGroup>
