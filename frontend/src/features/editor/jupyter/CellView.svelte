<script lang="ts">
  import type { LanguageSupport } from '@codemirror/language';
  import { t } from '$lib/i18n';
  import CellBar from './CellBar.svelte';
  import { typeNames } from './commands';
  import type { Notebook } from './notebook.svelte';
  import { maxRich } from './outputs';
  import Outputs from './Outputs.svelte';
  import { renderCell } from './rich';
  import Rich from './Rich.svelte';
  import type { Cell } from './sheet';
  import Source from './Source.svelte';

  interface Props {
    notebook: Notebook;
    path: string;
    cell: Cell;
    index: number;
    grammar: LanguageSupport | undefined;
  }

  const { notebook, path, cell, index, grammar }: Props = $props();

  // Derived, so that typing in the source leaves the outputs alone.
  const { type, source, outputs, count } = $derived(cell);
  const selected = $derived(index === notebook.index);
  const rendered = $derived(
    type === 'markdown' && !notebook.opened.has(cell.key) && source.length <= maxRich,
  );
  const label = $derived(t('Source of cell {number}', { number: index + 1 }));
</script>

<!-- The list hides a row until it is measured, and what is hidden can't take the focus. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  role="group"
  aria-label={t('Cell {number}: {type}', { number: index + 1, type: typeNames[type] })}
  aria-current={selected}
  data-cell={index}
  tabindex={selected ? 0 : -1}
  class={['group/cell relative mx-auto flex max-w-280 pt-4 pr-5 pl-2 outline-none', selected && 'visible']}
>
  <div
    class={[
      'w-0.75 shrink-0 rounded-full',
      selected ? 'bg-line-strong group-focus-within/cell:bg-accent' : 'group-hover/cell:bg-line',
    ]}
  ></div>
  <div class="text-muted w-11 shrink-0 pt-2.75 pr-2 text-right font-mono text-xs select-none">
    {#if type === 'code'}<span title={t('Execution count')}>[{count ?? ' '}]</span>{/if}
  </div>
  <div class="min-w-0 flex-1">
    {#if rendered}
      <div role="presentation" class="px-3 py-1.5" ondblclick={() => notebook.show(index, 'source')}>
        {#if source.trim()}
          <Rich {path} text={source} render={(text) => renderCell(text, cell.attachments)} />
        {:else}
          <p class="text-muted italic">{t('Empty Markdown cell. Double-click or press Enter to edit.')}</p>
        {/if}
      </div>
    {:else}
      <Source {notebook} {cell} {label} {grammar} />
    {/if}
    {#if type === 'code' && outputs.length > 0}<Outputs {path} stored={outputs} />{/if}
  </div>
  {#if selected}<CellBar {notebook} {cell} />{/if}
</div>
