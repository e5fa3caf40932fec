<script lang="ts">
  import { untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { changes } from '$features/changes/changes.svelte';
  import { tabs } from '$features/editor/tabs.svelte';
  import { repository } from '$features/git/repository.svelte';
  import { session } from '$features/session/session.svelte';
  import { worksApart } from '$features/worktree/files';
  import { t } from '$lib/i18n';
  import { ancestorsOf, coveredBy, root } from '$lib/paths';
  import { Drag } from './drag.svelte';
  import DragLabel from './DragLabel.svelte';
  import type { ExplorerState } from './explorer.svelte';
  import { moveFor, TypeAhead } from './keyboard';
  import NameField from './NameField.svelte';
  import { newRowPath, type Row } from './rows';
  import TreeRow from './TreeRow.svelte';

  const { explorer }: { explorer: ExplorerState } = $props();

  const rowPx = 24;
  const id = $props.id();
  const drag = new Drag(untrack(() => explorer));
  const typeAhead = new TypeAhead();

  let list = $state<VirtualizerHandle>();

  const { tree, selection, rows, draft, clipboard } = $derived(explorer);
  const indexOf = (path: string): number => rows.findIndex((row) => row.path === path);
  const edited = $derived(draft && (draft.kind === 'rename' ? draft.path : newRowPath));
  const current = $derived(Math.max(indexOf(edited ?? selection.cursor), 0));
  const cut = $derived(new Set(clipboard?.cut ? clipboard.paths : []));
  const receives = $derived(coveredBy(drag.folder && drag.folder !== root ? [drag.folder] : []));
  const changeAt = $derived(
    new Map(
      (worksApart(session.feed) ? [] : changes.all).flatMap((change) =>
        [change.path, ...ancestorsOf(change.path)].map((path) => [path, change]),
      ),
    ),
  );

  function scrollTo(path: string): void {
    if (indexOf(path) >= 0) list?.scrollToIndex(indexOf(path), { align: 'nearest' });
  }

  /** A row that is out of sight comes to the middle, where its folder shows too. */
  function bringIntoView(path: string): void {
    if (!list || indexOf(path) < 0) return;
    const top = indexOf(path) * rowPx - list.getScrollOffset();
    const inSight = top > -rowPx && top < list.getViewportSize();
    list.scrollToIndex(indexOf(path), { align: inSight ? 'nearest' : 'center' });
  }

  function activate(row: Row, quietly = false): void {
    selection.set(row.path);
    if (row.isDir) tree.toggle(row.path);
    else void tabs.openFile(row.path, undefined, { quietly });
  }

  function click(row: Row, { shiftKey, ctrlKey, metaKey, detail: clicks }: MouseEvent): void {
    if (drag.justEnded || row.path === edited) return;
    if (shiftKey) selection.extendTo(row.path);
    else if (ctrlKey || metaKey) selection.toggle(row.path);
    else activate(row, clicks === 1);
  }

  function onkeydown(event: KeyboardEvent): void {
    const row = rows[current];
    const adding = event.ctrlKey || event.metaKey;
    if (!row || event.target !== event.currentTarget || event.altKey) return;
    if (adding && !/^(ArrowUp|ArrowDown| )$/.test(event.key)) return;
    const pageSize = Math.floor((list?.getViewportSize() ?? 0) / rowPx);
    const move = typeAhead.find(event, rows, current) ?? moveFor(event.key, rows, current, pageSize);
    if (move === undefined) return;
    event.preventDefault();
    if (move === 'activate') return adding ? selection.toggle(row.path) : activate(row, event.key === ' ');
    const { path } = rows[move] ?? row;
    if (adding) selection.cursor = path;
    else if (event.shiftKey && event.key.length > 1) selection.extendTo(path);
    else selection.set(path);
    scrollTo(path);
  }

  function onpointerdown(event: PointerEvent & { currentTarget: HTMLElement }): void {
    const { target, currentTarget, offsetX } = event;
    if (target === currentTarget && offsetX < currentTarget.clientWidth) selection.set();
    drag.press(event, currentTarget);
  }

  function oncontextmenu({ target }: MouseEvent): void {
    const row = drag.rowOf(target);
    if (row && !selection.has(row.path)) selection.set(row.path);
    else if (row) selection.cursor = row.path;
  }

  $effect(() => void (explorer.scrollTo = bringIntoView));
  $effect(() => {
    if (edited) untrack(() => scrollTo(edited));
  });
</script>

<div
  role="tree"
  aria-label={t('Files')}
  aria-multiselectable="true"
  aria-activedescendant="{id}-{current}"
  tabindex="0"
  data-autofocus
  data-explorer
  class={[
    'group h-full overflow-y-auto pb-6 normal-nums outline-none select-none',
    drag.folder === root && 'bg-selected',
  ]}
  onfocus={() => selection.cursor || selection.set(rows[0]?.path ?? root)}
  {onkeydown}
  {onpointerdown}
  {oncontextmenu}
>
  <Virtualizer
    bind:this={list}
    data={rows}
    getKey={(row) => row.path}
    itemSize={rowPx}
    keepMounted={[current]}
  >
    {#snippet children(row, index)}
      {#snippet field()}
        {#if draft}{#key draft}<NameField {explorer} {draft} {row} />{/key}{/if}
      {/snippet}
      <TreeRow
        id="{id}-{index}"
        {row}
        selected={selection.has(row.path)}
        cut={cut.has(row.path)}
        receiving={receives(row.path)}
        dragging={drag.paths.length > 0}
        current={index === current}
        change={changeAt.get(row.path)}
        kind={repository.kinds.get(row.path)}
        field={row.path === edited ? field : undefined}
        onclick={(event) => click(row, event)}
      />
    {/snippet}
  </Virtualizer>
</div>
{#if drag.paths.length > 0}<DragLabel {drag} />{/if}
