<script lang="ts" generics="Place extends { path: string }">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { fileIcon } from '$lib/fileIcon';
  import { formatInteger } from '$lib/format';
  import { notices } from '$lib/notices.svelte';
  import { baseName, parentOf, root } from '$lib/paths';

  interface Props {
    label: string;
    /** Those of one file come together. */
    places: Place[];
    line: Snippet<[Place]>;
    onopen: (place: Place, options: { quietly: boolean }) => Promise<void>;
  }

  const { label, places, line, onopen }: Props = $props();

  const rowPx = 24;
  const id = $props.id();
  const folded = new SvelteSet<string>();

  let list = $state<VirtualizerHandle>();
  let wanted = $state(1);

  const rows = $derived.by(() => {
    const made: { path: string; count: number; place?: Place }[] = [];
    let heading = made[0];
    for (const place of places) {
      if (heading?.path !== place.path) made.push((heading = { path: place.path, count: 0 }));
      heading.count++;
      if (!folded.has(place.path)) made.push({ path: place.path, count: 0, place });
    }
    return made;
  });
  const current = $derived(Math.min(wanted, rows.length - 1));

  function moveTo(index: number): void {
    wanted = Math.max(Math.min(index, rows.length - 1), 0);
    list?.scrollToIndex(wanted, { align: 'nearest' });
  }

  function activate(index: number, quietly = false): void {
    const row = rows[index];
    moveTo(index);
    if (row?.place) onopen(row.place, { quietly }).catch(notices.report);
    else if (row && !folded.delete(row.path)) folded.add(row.path);
  }

  function onkeydown(event: KeyboardEvent): void {
    const row = rows[current];
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const page = Math.floor((list?.getViewportSize() ?? 0) / rowPx);
    const actions: Record<string, (() => unknown) | undefined> = {
      ArrowDown: () => moveTo(current + 1),
      ArrowUp: () => moveTo(current - 1),
      PageDown: () => moveTo(current + page),
      PageUp: () => moveTo(current - page),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length),
      ArrowLeft: () =>
        row.place ? moveTo(rows.findIndex(({ path }) => path === row.path)) : folded.add(row.path),
      ArrowRight: () => row.place ?? (folded.delete(row.path) || moveTo(current + 1)),
      Enter: () => activate(current),
      ' ': () => activate(current, true),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** The list may come after its panel has taken the focus. */
  function inheritFocus(tree: HTMLElement): void {
    if (document.activeElement?.matches('[data-autofocus]') && document.activeElement.contains(tree))
      tree.focus();
  }
</script>

<!-- @component Places in the code, under their files. Enter goes to one, and Space shows it and stays here. -->
<div
  role="tree"
  aria-label={label}
  aria-activedescendant="{id}-{current}"
  tabindex="0"
  class="group h-full overflow-y-auto pb-1 outline-none select-none"
  {onkeydown}
  {@attach inheritFocus}
>
  <Virtualizer
    bind:this={list}
    data={rows}
    getKey={(_, index) => index}
    itemSize={rowPx}
    keepMounted={[current]}
  >
    {#snippet children({ path, count, place }, index)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
      <div
        id="{id}-{index}"
        role="treeitem"
        aria-level={place ? 2 : 1}
        aria-expanded={place ? undefined : !folded.has(path)}
        aria-selected={index === current}
        class={[
          'hover:bg-hover outline-accent flex h-6 items-center gap-1.5 pr-3 whitespace-nowrap -outline-offset-1',
          place ? 'pl-8' : 'pl-3',
          index === current && 'group-focus:bg-selected group-focus-visible:outline',
        ]}
        onclick={() => activate(index)}
      >
        {#if place}
          {@render line(place)}
        {:else}
          {const Icon = $derived(fileIcon(path))}
          <ChevronRight size={14} class={['text-muted shrink-0', !folded.has(path) && 'rotate-90']} />
          <Icon size={14} class="text-muted shrink-0" />
          <span class="truncate font-medium">{baseName(path)}</span>
          {#if parentOf(path) !== root}<span class="text-muted shrink-1000 truncate text-sm">
              {parentOf(path)}
            </span>{/if}
          <span class="bg-hover rounded-full px-1.5 text-xs">{formatInteger(count)}</span>
        {/if}
      </div>
    {/snippet}
  </Virtualizer>
</div>
