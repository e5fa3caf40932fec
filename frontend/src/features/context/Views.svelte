<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import { Tabs } from 'bits-ui';
  import { formatInteger } from '$lib/format';
  import { t } from '$lib/i18n';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Compactions from './Compactions.svelte';
  import Differences from './Differences.svelte';
  import Fetched from './Fetched.svelte';
  import { inspector, type InspectorView } from './inspector.svelte';
  import Outline from './Outline.svelte';
  import RawRequest from './RawRequest.svelte';

  const { view } = $derived(inspector);
  const since = $derived(inspector.inspection.value?.since);
  const compactions = $derived(inspector.overview.value?.compactions.length);
  /** The step that has been fetched. A drag passes over many, whose bodies nobody wants. */
  const fetched = $derived(
    inspector.inspection.value?.step.eventId ? inspector.inspection.value.step.number : 0,
  );
</script>

{#snippet trigger(value: InspectorView, title: string, detail = '')}
  <Tabs.Trigger
    {value}
    class="text-muted hover:text-ink aria-selected:text-ink aria-selected:border-accent -mb-px h-8 border-b-2 border-transparent px-2 text-sm font-medium whitespace-nowrap last:ml-auto"
  >
    {title} <span class="font-normal @max-[31em]:sr-only">{detail}</span>
  </Tabs.Trigger>
{/snippet}

<Tabs.Root
  bind:value={() => view, (value) => (inspector.view = value as InspectorView)}
  class="flex min-h-48 flex-1 flex-col"
>
  <Tabs.List aria-label={t('Views of the context')} class="flex shrink-0 flex-wrap border-b px-1">
    {@render trigger('outline', t('request|Outline'))}
    {@render trigger('changes', t('Changes'), since ? t('since step {since, number}', { since }) : '')}
    {@render trigger('raw', t('request|Raw'))}
    {@render trigger('compactions', t('Compactions'), compactions ? formatInteger(compactions) : '')}
  </Tabs.List>
  <Tabs.Content value={view} class="min-h-0 flex-1">
    {#if view === 'compactions'}
      <Fetched remote={inspector.overview}>
        {#snippet children({ compactions })}<Compactions {compactions} />{/snippet}
      </Fetched>
    {:else}
      <Fetched remote={inspector.inspection}>
        {#snippet children(inspection)}
          {#if view === 'outline'}
            <Outline zones={inspection.zones} />
          {:else if view === 'changes'}
            <Differences {inspection} />
          {:else if fetched}
            <RawRequest sessionId={inspector.id} step={fetched} />
          {:else}
            <EmptyState
              icon={Braces}
              title={t('Not sent yet')}
              detail={t('A request has bytes once it is sent. The outline has its text.')}
            />
          {/if}
        {/snippet}
      </Fetched>
    {/if}
  </Tabs.Content>
</Tabs.Root>
