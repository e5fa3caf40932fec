<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { tick } from 'svelte';
  import { parentOf, root } from '$lib/paths';
  import Menu, { type MenuItem } from '$lib/ui/Menu.svelte';
  import TabButton from './TabButton.svelte';
  import { tabs, type Tab } from './tabs.svelte';

  let strip: HTMLElement;
  let room = $state(0);
  let needed = $state(0);

  const keys: Record<string, () => unknown> = {
    ArrowLeft: () => tabs.step(-1),
    ArrowRight: () => tabs.step(1),
    Home: () => tabs.select(tabs.all[0]),
    End: () => tabs.select(tabs.all.at(-1)),
    Delete: () => tabs.active && tabs.close(tabs.active),
  };

  const activeButton = () => strip.querySelector<HTMLElement>('[aria-selected="true"]');

  async function onkeydown(event: KeyboardEvent): Promise<void> {
    const action = keys[event.key];
    if (!action) return;
    event.preventDefault();
    await action();
    await tick();
    if (tabs.active) activeButton()?.focus();
  }

  function menuItem(tab: Tab): MenuItem {
    const folder = parentOf(tab.file?.path ?? '');
    return {
      label: tab.title,
      detail: folder === root ? undefined : folder,
      checked: tab === tabs.active,
      run: () => tabs.select(tab),
    };
  }

  $effect(() => {
    if (tabs.active && room > 0) activeButton()?.scrollIntoView({ inline: 'nearest', block: 'nearest' });
  });
</script>

<div class="bg-chrome flex h-9 shrink-0 normal-nums select-none">
  <div
    bind:this={strip}
    bind:clientWidth={room}
    class="flex min-w-0 flex-1 overflow-x-auto [&::-webkit-scrollbar]:hidden"
    onwheel={(event) => (strip.scrollLeft += event.deltaY)}
  >
    <div
      role="tablist"
      aria-label="Open tabs"
      tabindex="-1"
      class="flex shrink-0"
      bind:clientWidth={needed}
      {onkeydown}
    >
      {#each tabs.all as tab (tab.id)}<TabButton {tab} />{/each}
    </div>
    <div class="flex-1 border-b"></div>
  </div>
  {#if needed > room}
    <div class="flex items-center border-b border-l px-1">
      <Menu label="All open tabs" items={tabs.all.map(menuItem)}>
        {#snippet trigger()}<ChevronDown size={14} />{/snippet}
      </Menu>
    </div>
  {/if}
</div>
