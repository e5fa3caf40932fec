<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Check from '@lucide/svelte/icons/check';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Menu from '$lib/ui/Menu.svelte';
  import { typeNames } from './commands';
  import type { Notebook } from './notebook.svelte';
  import type { Cell } from './sheet';

  const { notebook, cell }: { notebook: Notebook; cell: Cell } = $props();

  const types = $derived(
    (['code', 'markdown', 'raw'] as const).map((type) => ({
      label: typeNames[type],
      checked: type === cell.type,
      run: () => notebook.retype(type),
    })),
  );
</script>

<div
  role="group"
  aria-label={t('Cell actions')}
  class="bg-raised border-line-strong absolute top-0 right-7 z-1 flex items-center rounded-md border p-px select-none"
>
  <Menu label={t('Cell type:')} items={types}>
    {#snippet trigger()}{typeNames[cell.type]}<ChevronDown size={12} />{/snippet}
  </Menu>
  {#if cell.type === 'markdown' && notebook.opened.has(cell.key)}
    <IconButton icon={Check} label={t('Stop Editing Cell')} onclick={() => notebook.leave()} />
  {:else if cell.type === 'markdown'}
    <IconButton
      icon={Pencil}
      label={t('Edit Cell')}
      onclick={() => notebook.show(notebook.index, 'source')}
    />
  {/if}
  <IconButton
    icon={ArrowUp}
    label={t('Move Cell Up')}
    disabled={notebook.index === 0}
    onclick={() => notebook.move(-1)}
  />
  <IconButton
    icon={ArrowDown}
    label={t('Move Cell Down')}
    disabled={notebook.index === notebook.cells.length - 1}
    onclick={() => notebook.move(1)}
  />
  <IconButton icon={Trash2} label={t('Delete Cell')} onclick={() => notebook.remove()} />
</div>
