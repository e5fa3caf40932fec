<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { commands, type Command } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Menu, { type MenuItem } from '$lib/ui/Menu.svelte';
  import { indentCommands, lineEndCommands } from './form/commands';
  import { tabs } from './tabs.svelte';
  import { vimKeys } from './vim/vimKeys.svelte';

  const file = $derived(tabs.active?.file);
  const cells = $derived(tabs.active?.seat?.cells);
  const button = 'hover:bg-hover hover:text-ink h-6 rounded-sm px-1.5';

  function itemsOf(list: Command[]): MenuItem[] {
    return list.map(({ id, title, group, checked }, index) => ({
      label: title,
      checked: checked?.(),
      apart: index > 0 && group !== list[index - 1]?.group,
      run: () => commands.run(id),
    }));
  }
</script>

{#if cells}
  {#if cells.selected}
    <span class="text-xs">
      {t('Cell {number} of {total}', { number: cells.index + 1, total: cells.cells.length })}
    </span>
  {/if}
{:else if file?.buffer && file.base}
  {const { form } = $derived(file)}
  {const { ranges } = $derived(file.buffer.state.selection)}
  {const { tabs: withTabs, size } = $derived(form.indentation)}
  <div class="-mx-1.5 flex items-center [&>button]:shrink-0 [&>button]:text-xs">
    {#if vimKeys.on}
      <span role="status" aria-label={t('Vim mode')} class="text-ink px-1.5 font-medium">
        {vimKeys.label}
      </span>
    {/if}
    <button
      type="button"
      title={t('Go to line')}
      class={button}
      onclick={() => commands.run('edit.goToLine')}
    >
      {ranges.length > 1
        ? t('{n, plural, one {# cursor} other {# cursors}}', { n: ranges.length })
        : t('Ln {line}, Col {column}', { ...file.buffer.cursor })}
    </button>
    <Menu label={t('Indentation:')} items={itemsOf(indentCommands)}>
      {#snippet trigger()}
        {withTabs ? t('Tabs: {size}', { size }) : t('Spaces: {size}', { size })}
      {/snippet}
    </Menu>
    {#if form.style?.problem}
      {const problem = $derived(said(form.style.problem))}
      <span role="img" aria-label={problem} title={problem} class="text-warning">
        <TriangleAlert size={12} />
      </span>
    {/if}
    <button
      type="button"
      title={t('Encoding')}
      class={[button, 'normal-nums']}
      onclick={() => commands.run('file.encoding')}
    >
      {form.encoding.replace(' with ', ' ')}
    </button>
    <Menu label={t('Line ends:')} items={itemsOf(lineEndCommands)}>
      {#snippet trigger()}{form.lineEnding === 'mixed' ? t('line ends|mixed') : form.lineEnding}{/snippet}
    </Menu>
  </div>
{/if}
