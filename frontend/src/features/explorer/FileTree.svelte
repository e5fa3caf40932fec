<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { changes } from '$features/changes/changes.svelte';
  import { tabs } from '$features/editor/tabs.svelte';
  import { repository } from '$features/git/repository.svelte';
  import { ancestorsOf } from '$lib/paths';
  import { moveFor } from './keyboard';
  import type { Row } from './rows';
  import type { Tree } from './tree.svelte';
  import TreeRow from './TreeRow.svelte';

  const { tree }: { tree: Tree } = $props();

  const rowPx = 24;
  const id = $props.id();

  let list = $state<VirtualizerHandle>();
  let currentPath = $state('');

  const indexOf = (path: string): number => tree.rows.findIndex((row) => row.path === path);
  const current = $derived(Math.max(indexOf(currentPath), 0));
  const activePath = $derived(tabs.active?.file?.path);
  const changeAt = $derived(
    new Map(
      changes.all.flatMap((change) =>
        [change.path, ...ancestorsOf(change.path)].map((path) => [path, change]),
      ),
    ),
  );

  function moveTo(index: number): void {
    const row = tree.rows[index];
    if (!row) return;
    currentPath = row.path;
    list?.scrollToIndex(index, { align: 'nearest' });
  }

  function activate(row: Row): void {
    currentPath = row.path;
    if (row.isDir) tree.toggle(row.path);
    else void tabs.openFile(row.path);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const row = tree.rows[current];
    const move = moveFor(event.key, tree.rows, current, Math.floor((list?.getViewportSize() ?? 0) / rowPx));
    if (!row || move === undefined) return;
    event.preventDefault();
    if (move === 'activate') activate(row);
    else moveTo(move);
  }

  async function reveal(path: string): Promise<void> {
    await tree.reveal(path);
    await tick();
    if (path === activePath) moveTo(indexOf(path));
  }

  $effect(() => {
    if (activePath) untrack(() => void reveal(activePath));
  });
</script>

<div
  role="tree"
  aria-label="Files"
  aria-activedescendant="{id}-{current}"
  tabindex="0"
  data-autofocus
  class="group h-full overflow-y-auto pb-2 normal-nums outline-none select-none"
  {onkeydown}
>
  <Virtualizer
    bind:this={list}
    data={tree.rows}
    getKey={(row) => row.path}
    itemSize={rowPx}
    keepMounted={[current]}
  >
    {#snippet children(row, index)}
      <TreeRow
        id="{id}-{index}"
        {row}
        active={row.path === activePath}
        current={index === current}
        change={changeAt.get(row.path)}
        kind={repository.kinds.get(row.path)}
        onclick={() => activate(row)}
      />
    {/snippet}
  </Virtualizer>
</div>
