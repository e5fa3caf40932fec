<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { fileIcon } from '$lib/fileIcon';
  import { t } from '$lib/i18n';
  import { distinguishingFolder, isInWorktree } from '../labels';
  import { tabs, type Tab } from '../tabs.svelte';
  import { tabDrag } from './drag.svelte';
  import type { EditorPane } from './pane.svelte';

  const { tab, pane, onmenu }: { tab: Tab; pane: EditorPane; onmenu: () => void } = $props();

  const active = $derived(tab === pane.active);
  const Icon = $derived(tab.view?.icon ?? fileIcon(tab.title));
  const folder = $derived(tab.file ? distinguishingFolder(tab.file.path, tabs.paths) : '');
  const unsaved = $derived(tab.file?.unsaved ?? false);

  function open(): void {
    tabs.select(tab);
    void tabs.focus();
  }

  function closeOnMiddleClick(event: MouseEvent): void {
    if (event.button !== 1) return;
    // On Linux the same release would paste the primary selection.
    event.preventDefault();
    void tabs.close(tab);
  }
</script>

<div
  role="presentation"
  class={[
    'group relative flex shrink-0 items-center border-r',
    active ? 'bg-surface' : 'border-b pt-px',
    tab === tabs.active ? 'shadow-[inset_0_1px_var(--color-accent)]' : 'text-muted hover:text-ink',
  ]}
  data-tab
  oncontextmenu={onmenu}
  onmousedown={(event) => event.button === 1 && event.preventDefault()}
  onmouseup={closeOnMiddleClick}
>
  <button
    type="button"
    role="tab"
    aria-selected={active}
    aria-controls="{pane.id}-panel"
    tabindex={active ? 0 : -1}
    title={tab.file?.path ?? tab.title}
    class="flex h-full max-w-[min(--spacing(72),var(--room,100vw)-1px)] items-center gap-1.5 pr-8 pl-3 -outline-offset-2"
    onclick={open}
    onpointerdown={(event) => tabDrag.press(tab, event)}
  >
    <Icon size={14} class="text-muted shrink-0" />
    <span class={['truncate', tab.file?.deleted && 'text-danger line-through']}>{tab.title}</span>
    {#if tab.file && isInWorktree(tab.file.path)}
      <span class="bg-selected shrink-0 rounded-sm px-1 text-xs">{t('In a worktree')}</span>
    {/if}
    {#if folder}<span class="text-muted shrink-3 truncate text-xs">{folder}</span>{/if}
    {#if tab.file?.deleted}<span class="sr-only">{t('(deleted)')}</span>{/if}
    {#if unsaved}<span class="sr-only">{t('(unsaved)')}</span>{/if}
  </button>
  <!-- For the pointer only, since a tab list may hold nothing but tabs. The keyboard has Delete. -->
  <button
    type="button"
    aria-hidden="true"
    tabindex="-1"
    title={t('Close {name}', { name: tab.title })}
    class="group/close hover:bg-hover hover:text-ink text-muted absolute right-1.5 grid size-5 place-items-center rounded-sm"
    onmousedown={(event) => event.preventDefault()}
    onclick={() => tabs.close(tab)}
  >
    {#if unsaved}<span class="bg-ink size-2 rounded-full group-hover/close:hidden"></span>{/if}
    <X
      size={14}
      class={[unsaved ? 'hidden group-hover/close:block' : !active && 'invisible group-hover:visible']}
    />
  </button>
</div>
