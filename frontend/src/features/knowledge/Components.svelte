<script lang="ts">
  import Boxes from '@lucide/svelte/icons/boxes';
  import Plus from '@lucide/svelte/icons/plus';
  import { tick } from 'svelte';
  import type { Component } from '$lib/backend';
  import { matchesAllWords } from '$lib/filter';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import ComponentDialog from './ComponentDialog.svelte';
  import ComponentItem from './ComponentItem.svelte';
  import type { Knowledge } from './knowledge.svelte';
  import { shown } from './shown.svelte';
  import Toolbar from './Toolbar.svelte';

  const { knowledge, components }: { knowledge: Knowledge; components: Component[] } = $props();

  let edited = $state.raw<Component>();
  let list = $state<HTMLElement>();

  const found = $derived(
    components.filter(({ id, name, responsibility, paths, tags }) =>
      matchesAllWords(shown.filter, id, name, responsibility, ...paths, ...tags),
    ),
  );

  function add(): void {
    edited = { id: '', name: '', responsibility: '', paths: [], dependsOn: [], tags: [] };
  }

  function close(): void {
    edited = undefined;
    void knowledge.refresh();
  }

  async function goTo(id: string): Promise<void> {
    if (!found.some((each) => each.id === id)) shown.filter = '';
    await tick();
    list?.querySelector<HTMLElement>(`[data-component="${id}"]`)?.focus();
  }
</script>

{#if components.length === 0}
  <EmptyState
    icon={Boxes}
    title={t('No components yet')}
    detail={t(
      'Components map the architecture: what each part is for, where it lives and what it uses. A survey finds them in existing code.',
    )}
  >
    <Button variant="primary" onclick={add}>{t('Add a component')}</Button>
  </EmptyState>
{:else}
  <Toolbar found={found.length}>
    <Button onclick={add}><Plus size={13} />{t('Add a component')}</Button>
  </Toolbar>
  <ul bind:this={list} class="divide-y rounded-md border empty:hidden">
    {#each found as component (component.id)}
      <ComponentItem
        {knowledge}
        {component}
        all={components}
        onedit={() => (edited = component)}
        onfollow={goTo}
      />
    {/each}
  </ul>
{/if}
{#each edited ? [edited] : [] as component (component)}
  <ComponentDialog {component} all={components} onclose={close} />
{/each}
