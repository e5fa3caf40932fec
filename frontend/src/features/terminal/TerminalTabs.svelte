<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import MessageSquareShare from '@lucide/svelte/icons/message-square-share';
  import Plus from '@lucide/svelte/icons/plus';
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { tick } from 'svelte';
  import { showBottomView } from '$features/workbench/bottomViews';
  import type { TerminalTab } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { notices } from '$lib/notices.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { hasFailed, stateOf, titleOf } from './labels';
  import { terminals } from './terminals.svelte';

  let list = $state<HTMLElement>();

  const activeId = $derived(terminals.active?.id);
  const activeButton = () => list?.querySelector<HTMLElement>('[aria-selected=true]');
  const end = (tab: TerminalTab) => terminals.end(tab).catch(notices.report);

  function open(id: string): void {
    terminals.select(id);
    void showBottomView('terminal');
  }

  async function onkeydown(event: KeyboardEvent, tab: TerminalTab): Promise<void> {
    if (event.key === 'Delete') return end(tab);
    if (event.altKey || (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight')) return;
    event.preventDefault();
    terminals.step(event.key === 'ArrowLeft' ? -1 : 1);
    await tick();
    activeButton()?.focus();
  }

  $effect(() => {
    if (activeId) activeButton()?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  });
</script>

<div data-terminal class="flex min-w-0 items-center">
  {#if terminals.all.length > 0}
    <div
      bind:this={list}
      role="tablist"
      aria-label={t('Terminals')}
      class="mr-1 flex min-w-0 gap-0.5 overflow-x-auto [&::-webkit-scrollbar]:hidden"
      onwheel={(event) => (event.currentTarget.scrollLeft += event.deltaY)}
    >
      {#each terminals.all as tab (tab.id)}
        {const active = $derived(tab.id === activeId)}
        {const Icon = $derived(tab.job ? Bot : SquareTerminal)}
        <button
          type="button"
          role="tab"
          aria-selected={active}
          tabindex={active ? 0 : -1}
          title={[tab.title, stateOf(tab)].join('\n').trim()}
          class={[
            'flex h-6 max-w-40 items-center gap-1 rounded-sm px-1.5 text-sm',
            active ? 'bg-selected min-w-12' : 'text-muted hover:bg-hover hover:text-ink min-w-6.5 shrink-4',
          ]}
          onclick={() => open(tab.id)}
          onauxclick={({ button }) => button === 1 && end(tab)}
          onkeydown={(event) => onkeydown(event, tab)}
        >
          <Icon
            size={14}
            class={[
              'shrink-0',
              hasFailed(tab) && 'text-danger',
              tab.job && tab.state === 'running' && 'text-success',
            ]}
          />
          <span class="truncate">{titleOf(tab, terminals.all)}</span>
        </button>
      {/each}
    </div>
  {/if}
  <IconButton icon={Plus} label={t('New Terminal')} onclick={() => commands.run('terminal.new')} />
  <IconButton
    icon={MessageSquareShare}
    label={t('Send to Agent')}
    disabled={!terminals.screen}
    onclick={() => commands.run('terminal.sendToAgent')}
  />
  <IconButton
    icon={Trash2}
    label={t('Kill Terminal')}
    disabled={!terminals.active}
    onclick={() => commands.run('terminal.kill')}
  />
</div>
