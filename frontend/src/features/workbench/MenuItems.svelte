<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { Menubar } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { project } from '$features/project/project.svelte';
  import { commands, isEnabled, keysOf, type Command, type MenuName } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { notices } from '$lib/notices.svelte';
  import { lifecycle } from './lifecycle.svelte';

  interface Props {
    menu: MenuName;
    onchoose: (action: () => unknown) => void;
  }

  const { menu, onchoose }: Props = $props();

  const all = $derived(commands.all.filter((command) => command.menu === menu));
  // A submenu stands where its first command would.
  const rows = $derived(all.filter((each) => !each.submenu || each === within(each.submenu)[0]));
  const hasChecks = $derived(rows.some(({ checked, submenu }) => checked && !submenu));

  function within(title: string): Command[] {
    return all.filter(({ submenu }) => submenu === title);
  }
</script>

{#snippet item(command: Command, indented: boolean)}
  <Menubar.Item disabled={!isEnabled(command)} onSelect={() => onchoose(() => commands.run(command.id))}>
    {#snippet child({ props })}
      {const checked = $derived(command.checked?.())}
      <div
        {...props}
        role={command.checked ? 'menuitemcheckbox' : 'menuitem'}
        aria-checked={checked}
        class="menu-item"
      >
        {#if indented}<Check size={14} class={['text-accent shrink-0', !checked && 'invisible']} />{/if}
        <span class="flex-1 whitespace-nowrap">{command.title}</span>
        <span class="text-muted pl-6 text-sm whitespace-nowrap">{keysOf(command)}</span>
      </div>
    {/snippet}
  </Menubar.Item>
{/snippet}

{#snippet submenu(title: string, items: Snippet, disabled = false, onopen?: () => void)}
  <Menubar.Sub onOpenChange={(open) => open && onopen?.()}>
    <Menubar.SubTrigger class="menu-item" {disabled}>
      {#if hasChecks}<Check size={14} class="invisible shrink-0" />{/if}
      <span class="flex-1">{title}</span>
      <ChevronRight size={14} class="text-muted" />
    </Menubar.SubTrigger>
    <Menubar.Portal>
      <Menubar.SubContent class="menu" aria-label={title} align="start" sideOffset={4} alignOffset={-5}>
        {@render items()}
      </Menubar.SubContent>
    </Menubar.Portal>
  </Menubar.Sub>
{/snippet}

{#snippet recentProjects()}
  {#each project.recent as { dir, name, missing } (dir)}
    <Menubar.Item
      class="menu-item"
      onSelect={() => onchoose(() => lifecycle.open(dir).catch(notices.report))}
    >
      <span class="max-w-48 shrink-0 truncate">{name}</span>
      <span class="text-muted flex-1 truncate text-sm">{dir}</span>
      {#if missing}<span class="text-warning text-sm">{t('folder|Missing')}</span>{/if}
    </Menubar.Item>
  {/each}
{/snippet}

{#each rows as command, index (command.id)}
  {#if index > 0 && command.group !== rows[index - 1]?.group}
    <Menubar.Separator class="-mx-1 my-1 border-t" />
  {/if}
  {#if command.submenu}
    {const held = $derived(within(command.submenu))}
    {#snippet items()}
      {#each held as each (each.id)}{@render item(
          each,
          held.some(({ checked }) => checked),
        )}{/each}
    {/snippet}
    {@render submenu(command.submenu, items)}
  {:else}
    {@render item(command, hasChecks)}
  {/if}
  {#if command.id === 'project.open'}
    {@render submenu(t('Open Recent'), recentProjects, project.recent.length === 0, () =>
      project.loadRecent().catch(notices.report),
    )}
  {/if}
{/each}
