<script lang="ts">
  import { untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { t } from '$lib/i18n';
  import { focusPart, preview, reveal, setFolded } from './actions';
  import ResultRow from './ResultRow.svelte';
  import type { Row } from './results';
  import { search } from './search.svelte';

  const rowPx = 24;
  const id = $props.id();

  let list = $state<VirtualizerHandle>();
  const { rows, index: current, answered } = $derived(search);

  $effect(() => {
    void answered;
    const index = Math.max(current, 0);
    untrack(() => list?.scrollToIndex(index, { align: 'nearest' }));
  });

  function toggle({ file }: Row): void {
    setFolded(file.path, !search.collapsed.has(file.path));
  }

  function click(row: Row, index: number, { detail: clicks }: MouseEvent): void {
    search.choose(index);
    if (!row.hit) toggle(row);
    else if (search.replacing && clicks === 1) preview(row.file.path);
    else void reveal(row, clicks === 1);
  }

  function actionFor(key: string, row: Row): (() => unknown) | undefined {
    const page = Math.floor((list?.getViewportSize() ?? 0) / rowPx);
    const { path } = row.file;
    const actions: Partial<Record<string, () => unknown>> = {
      ArrowDown: () => search.choose(current + 1),
      ArrowUp: () => (current === 0 ? focusPart('text') : search.choose(current - 1)),
      PageDown: () => search.choose(current + page),
      PageUp: () => search.choose(current - page),
      Home: () => search.choose(0),
      End: () => search.choose(rows.length),
      ArrowLeft: () =>
        row.hit ? search.choose(rows.findIndex(({ file }) => file === row.file)) : setFolded(path, true),
      ArrowRight: () => (search.collapsed.has(path) ? setFolded(path, false) : search.choose(current + 1)),
      Enter: () => reveal(row, false),
      ' ': () => (row.hit ? reveal(row, true) : toggle(row)),
    };
    return actions[key];
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || !search.current) return;
    const action = actionFor(event.key, search.current);
    if (!action) return;
    event.preventDefault();
    action();
  }
</script>

<div
  id="search-results"
  role="tree"
  aria-label={t('Search results')}
  aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
  tabindex="0"
  class="group min-h-0 flex-1 overflow-y-auto pb-2 normal-nums outline-none select-none"
  onfocus={({ currentTarget }) => current < 0 && currentTarget.scrollTop === 0 && search.choose(0)}
  {onkeydown}
>
  <Virtualizer
    bind:this={list}
    data={rows}
    getKey={(row) => row.key}
    itemSize={rowPx}
    keepMounted={current < 0 ? [] : [current]}
  >
    {#snippet children(row, index)}
      <ResultRow
        id="{id}-{index}"
        {row}
        current={index === current}
        onclick={(event) => click(row, index, event)}
      />
    {/snippet}
  </Virtualizer>
</div>
