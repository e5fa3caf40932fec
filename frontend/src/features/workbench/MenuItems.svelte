<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { Menubar } from 'bits-ui';
  import { project } from '$features/project/project.svelte';
  import { commands, isEnabled, keysOf, type MenuName } from '$lib/commands.svelte';
  import { notices } from '$lib/notices.svelte';
  import { lifecycle } from './lifecycle.svelte';

  interface Props {
    menu: MenuName;
    onchoose: (action: () => unknown) => void;
  }

  const { menu, onchoose }: Props = $props();

  const items = $derived(commands.all.filter((command) => command.menu === menu));
  const hasChecks = $derived(items.some((command) => command.checked));
</script>

{#snippet recentProjects()}
  <Menubar.Sub onOpenChange={(open) => open && project.loadRecent().catch(notices.report)}>
    <Menubar.SubTrigger class="menu-item justify-between" disabled={project.recent.length === 0}>
      Open Recent
      <ChevronRight size={14} class="text-muted" />
    </Menubar.SubTrigger>
    <Menubar.Portal>
      <Menubar.SubContent class="menu" aria-label="Open Recent" align="start" sideOffset={4} alignOffset={-5}>
        {#each project.recent as { dir, name, missing } (dir)}
          <Menubar.Item
            class="menu-item"
            onSelect={() => onchoose(() => lifecycle.open(dir).catch(notices.report))}
          >
            <span class="max-w-48 shrink-0 truncate">{name}</span>
            <span class="text-muted flex-1 truncate text-sm">{dir}</span>
            {#if missing}<span class="text-warning text-sm">Missing</span>{/if}
          </Menubar.Item>
        {/each}
      </Menubar.SubContent>
    </Menubar.Portal>
  </Menubar.Sub>
{/snippet}

{#each items as command, index (command.id)}
  {#if index > 0 && command.group !== items[index - 1]?.group}
    <Menubar.Separator class="-mx-1 my-1 border-t" />
  {/if}
  <Menubar.Item disabled={!isEnabled(command)} onSelect={() => onchoose(() => commands.run(command.id))}>
    {#snippet child({ props })}
      {const checked = $derived(command.checked?.())}
      <div
        {...props}
        role={command.checked ? 'menuitemcheckbox' : 'menuitem'}
        aria-checked={checked}
        class="menu-item"
      >
        {#if hasChecks}<Check size={14} class={['text-accent', !checked && 'invisible']} />{/if}
        <span class="flex-1 whitespace-nowrap">{command.title}</span>
        <span class="text-muted pl-6 text-sm">{keysOf(command)}</span>
      </div>
    {/snippet}
  </Menubar.Item>
  {#if command.id === 'project.open'}{@render recentProjects()}{/if}
{/each}
