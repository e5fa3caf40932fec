<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Columns2 from '@lucide/svelte/icons/columns-2';
  import Eye from '@lucide/svelte/icons/eye';
  import { ContextMenu } from 'bits-ui';
  import { tick } from 'svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { parentOf, root } from '$lib/paths';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Menu, { type MenuItem } from '$lib/ui/Menu.svelte';
  import { hasPreview } from '../preview/tab';
  import { tabs, type Tab } from '../tabs.svelte';
  import { tabDrag } from './drag.svelte';
  import type { EditorPane } from './pane.svelte';
  import TabButton from './TabButton.svelte';
  import TabMenu from './TabMenu.svelte';

  const { pane }: { pane: EditorPane } = $props();

  let strip: HTMLElement;
  let room = $state(0);
  let needed = $state(0);
  let menuFor = $state.raw<Tab>();

  const dropIndex = $derived(tabDrag.over(pane)?.index);
  const menuTab = $derived(menuFor ?? pane.active);

  const keys: Record<string, () => unknown> = {
    ArrowLeft: () => tabs.step(-1),
    ArrowRight: () => tabs.step(1),
    Home: () => tabs.select(pane.tabs[0]),
    End: () => tabs.select(pane.tabs.at(-1)),
    Delete: () => pane.active && tabs.close(pane.active),
  };

  const activeButton = () => strip.querySelector<HTMLElement>('[aria-selected="true"]');

  async function onkeydown(event: KeyboardEvent): Promise<void> {
    const action = keys[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    await action();
    await tick();
    if (pane.active) activeButton()?.focus();
    else await tabs.focus();
  }

  function menuItem(tab: Tab): MenuItem {
    const folder = parentOf(tab.file?.path ?? '');
    return {
      label: tab.title,
      detail: folder === root ? undefined : folder,
      checked: tab === pane.active,
      run: () => tabs.select(tab),
    };
  }

  $effect(() => {
    if (pane.active && room > 0) activeButton()?.scrollIntoView({ inline: 'nearest', block: 'nearest' });
  });
</script>

{#snippet dropMark(index: number)}
  {#if index === dropIndex}<div role="presentation" class="bg-accent z-10 -mr-0.5 w-0.5 shrink-0"></div>{/if}
{/snippet}

<div data-tab-strip class="bg-chrome flex h-9 shrink-0 normal-nums select-none">
  <div
    bind:this={strip}
    bind:clientWidth={room}
    class="flex min-w-0 flex-1 overflow-x-auto [&::-webkit-scrollbar]:hidden"
    style:--room={room > 0 ? `${room}px` : undefined}
    onwheel={(event) => (strip.scrollLeft += event.deltaY)}
  >
    <ContextMenu.Root>
      <ContextMenu.Trigger class="flex shrink-0 outline-none">
        <div
          role="tablist"
          aria-label={t('Open tabs')}
          tabindex="-1"
          class="flex shrink-0"
          bind:clientWidth={needed}
          {onkeydown}
        >
          {#each pane.tabs as tab, index (tab.id)}
            {@render dropMark(index)}
            <TabButton {tab} {pane} onmenu={() => (menuFor = tab)} />
          {/each}
          {@render dropMark(pane.tabs.length)}
        </div>
      </ContextMenu.Trigger>
      {#if menuTab}<TabMenu tab={menuTab} row={pane.tabs} />{/if}
    </ContextMenu.Root>
    <div class="flex-1 border-b"></div>
  </div>
  <div class="flex items-center border-b px-1">
    {#if needed > room}
      <Menu label={t('All open tabs')} items={pane.tabs.map(menuItem)}>
        {#snippet trigger()}<ChevronDown size={14} />{/snippet}
      </Menu>
    {/if}
    {#if pane.active?.seat?.buffer && hasPreview(pane.active.file.path)}
      <IconButton
        icon={Eye}
        label={t('Open Preview to the Side')}
        onclick={() => commands.run('preview.side')}
      />
    {/if}
    {#if pane.active?.file && !tabs.panes.full}
      <IconButton icon={Columns2} label={t('Split Editor')} onclick={() => commands.run('pane.split')} />
    {/if}
  </div>
</div>
