<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ChevronsRight from '@lucide/svelte/icons/chevrons-right';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Layers from '@lucide/svelte/icons/layers';
  import { VList } from 'virtua/svelte';
  import { tabs } from '$features/editor/tabs.svelte';
  import { session } from '$features/session/session.svelte';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import BlockRow from './BlockRow.svelte';
  import { inspector } from './inspector.svelte';
  import RawRequestTab from './RawRequestTab.svelte';
  import StepSummary from './StepSummary.svelte';
  import ZoneRow from './ZoneRow.svelte';
  import { outline } from './zones';

  let width = $state(0);
  const visible = $derived(width > 0);
  const { step, steps, inspection } = $derived(inspector);
  const rows = $derived(outline(inspection?.zones ?? [], (zone) => inspector.foldedZones.has(zone)));

  function openRaw(): void {
    tabs.openView({
      id: `request:${session.id}:${step}`,
      title: `Request ${step}`,
      icon: Braces,
      component: RawRequestTab,
      props: { sessionId: session.id, step },
    });
  }

  $effect(() => {
    if (visible && inspector.wanted) void inspector.load();
  });
</script>

<div class="flex h-full flex-col" bind:clientWidth={width}>
  {#if steps === 0}
    <EmptyState
      icon={Layers}
      title="No request yet"
      detail="Once the agent starts, this shows exactly what the model is sent at each step."
    />
  {:else}
    <div class="flex h-8 shrink-0 items-center pr-2 pl-3">
      <p class="flex-1 truncate font-medium">
        Step {step} <span class="text-muted font-normal">of {steps}</span>
      </p>
      <IconButton
        icon={ChevronLeft}
        label="Previous step"
        disabled={step <= 1}
        onclick={() => inspector.go(step - 1)}
      />
      <IconButton
        icon={ChevronRight}
        label="Next step"
        disabled={step >= steps}
        onclick={() => inspector.go(step + 1)}
      />
      <IconButton
        icon={ChevronsRight}
        label="Follow the latest step"
        disabled={inspector.following}
        onclick={() => inspector.go(steps)}
      />
      <IconButton icon={Braces} label="Open the raw request" onclick={openRaw} />
    </div>
    {#if inspector.failure}
      <EmptyState icon={CircleAlert} title="The request can’t be shown" detail={inspector.failure}>
        <Button onclick={inspector.load}>Try again</Button>
      </EmptyState>
    {:else if inspection}
      <StepSummary {inspection} />
      <div class="min-h-0 flex-1">
        <VList data={rows} getKey={(row) => row.key} itemSize={24}>
          {#snippet children({ key, zone, block })}
            {#if block}<BlockRow {key} {zone} {block} />{:else}<ZoneRow {zone} />{/if}
          {/snippet}
        </VList>
      </div>
      <p class="text-muted shrink-0 border-t px-3 py-1.5 text-xs">
        Sizes are in tokens; ~ marks an estimate.
      </p>
    {:else}
      <Loading label="Loading the request" />
    {/if}
  {/if}
</div>
