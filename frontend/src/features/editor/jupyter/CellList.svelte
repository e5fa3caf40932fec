<script lang="ts" module>
  import type { VirtualizerHandle } from 'virtua/svelte';
  import type { TextBuffer } from '../buffer.svelte';

  /** How each buffer's cells were scrolled, which holds while its text and cursor stay as they were. */
  const left = new WeakMap<
    TextBuffer,
    { mark: unknown[]; offset: number; sizes: ReturnType<VirtualizerHandle['getCache']> }
  >();
</script>

<script lang="ts">
  import type { LanguageSupport } from '@codemirror/language';
  import { onMount, tick, untrack } from 'svelte';
  import { Virtualizer } from 'virtua/svelte';
  import { loadLanguageNamed } from '$lib/code/languages';
  import { t } from '$lib/i18n';
  import { editorAround } from '../editable';
  import { followLinks } from '../preview/links';
  import CellView from './CellView.svelte';
  import './cells.css';
  import { cellKeys, showHeading } from './moving';
  import type { Landing, Notebook } from './notebook.svelte';

  const { notebook, path, language }: { notebook: Notebook; path: string; language: string } = $props();

  let root: HTMLElement;
  let list: VirtualizerHandle;
  let grammars = $state.raw<Record<string, LanguageSupport | undefined>>({});

  const mark = () => [notebook.cells.length, notebook.index];
  const selectedElement = () => root?.querySelector<HTMLElement>(`[data-cell="${notebook.index}"]`);
  const last = untrack(() => left.get(notebook.buffer));
  const resumed = last?.mark.join() === mark().join() ? last : undefined;
  /** The cell that needs no scrolling to, since it is where the user is. */
  let reached = untrack(() => notebook.selected?.key);
  let listed = untrack(() => notebook.cells);

  function remember(): void {
    if (list)
      left.set(notebook.buffer, { mark: mark(), offset: list.getScrollOffset(), sizes: list.getCache() });
  }

  function reveal(): void {
    const { index, selected } = notebook;
    reached = selected?.key;
    const tall = list.getItemSize(index) > list.getViewportSize();
    list.scrollToIndex(index, { align: tall ? 'start' : 'nearest' });
  }

  async function land(landing: Landing): Promise<void> {
    reached = notebook.selected?.key;
    await tick();
    const cell = selectedElement();
    const view =
      landing === 'cell' ? undefined : editorAround(cell?.querySelector('.cm-editor') ?? undefined);
    if (!cell) return;
    if (!view?.hasFocus) reveal();
    if (!view) return cell.focus({ preventScroll: true });
    const anchor = landing === 'start' ? 0 : view.state.doc.length;
    view.focus();
    view.dispatch({ selection: landing === 'source' ? undefined : { anchor }, scrollIntoView: true });
  }

  function pick({ target }: Event): void {
    const index = Number((target as Element).closest<HTMLElement>('[data-cell]')?.dataset.cell ?? NaN);
    if (!notebook.cells[index]) return;
    reached = notebook.cells[index].key;
    notebook.select(index);
    remember();
  }

  onMount(() => {
    if (resumed) list.scrollTo(resumed.offset);
    else if (notebook.index > 0) list.scrollToIndex(notebook.index);
    return followLinks(root, path, (fragment) => showHeading(notebook, fragment));
  });
  $effect(() => {
    for (const [type, name] of [
      ['code', language],
      ['markdown', 'markdown'],
    ] as const)
      void loadLanguageNamed(name).then((grammar) => (grammars = { ...grammars, [type]: grammar }));
  });
  $effect(() => {
    const { request } = notebook;
    untrack(() => {
      notebook.request = undefined;
      if (request) void land(request.landing);
    });
  });
  // Something outside moved the file's cursor: a click in the timeline, or a reload, which should not.
  $effect(() => {
    const { cells, selected } = notebook;
    const kept = cells === listed ? -1 : cells.findIndex(({ key }) => key === reached);
    listed = cells;
    if (selected?.key === reached) return;
    untrack(() => {
      if (kept >= 0) notebook.select(kept);
      else if (root.contains(document.activeElement)) notebook.show();
      else reveal();
    });
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<div
  bind:this={root}
  role="group"
  aria-label={t('Cells')}
  tabindex="-1"
  class="cells h-full overflow-y-auto pb-24 outline-none"
  onfocus={() => selectedElement()?.focus({ preventScroll: true })}
  onkeydown={cellKeys(notebook)}
  onfocusin={(event) => untrack(() => pick(event))}
>
  <Virtualizer
    bind:this={list}
    data={notebook.cells}
    getKey={({ key }) => key}
    keepMounted={[notebook.index]}
    bufferSize={300}
    cache={resumed?.sizes}
    onscrollend={remember}
  >
    {#snippet children(cell, index)}
      <CellView {notebook} {path} {cell} {index} grammar={grammars[cell.type]} />
    {/snippet}
  </Virtualizer>
</div>
