<script lang="ts">
  import CopyMinus from '@lucide/svelte/icons/copy-minus';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import Folder from '@lucide/svelte/icons/folder';
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import FolderX from '@lucide/svelte/icons/folder-x';
  import { untrack } from 'svelte';
  import { project } from '$features/project/project.svelte';
  import { onPush } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { root } from '$lib/paths';
  import Button from '$lib/ui/Button.svelte';
  import CommandMenu from '$lib/ui/CommandMenu.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import SideView from '$lib/ui/SideView.svelte';
  import { activeEntry, menuGroups, menuTitles } from './commands';
  import { ExplorerState, shown } from './explorer.svelte';
  import FileTree from './FileTree.svelte';

  const explorer = new ExplorerState();
  const { tree } = explorer;
  const reload = () => tree.refresh([root]);
  void tree.load();

  const activePath = $derived(activeEntry());
  const element = () => document.querySelector<HTMLElement>('[data-explorer]');
  const currentRow = () => document.getElementById(element()?.getAttribute('aria-activedescendant') ?? '');

  $effect(() => void (shown.explorer = explorer));
  $effect(() => onPush('files', ({ paths = [] }) => tree.refresh(paths)));
  $effect(() => onPush('resync', reload));
  $effect(() => {
    if (activePath) untrack(() => explorer.selection.has(activePath) || void explorer.show([activePath]));
  });
</script>

<SideView title={t('Explorer')}>
  {#snippet actions()}
    <div class="flex">
      <IconButton icon={FilePlus} label={t('New file')} onclick={() => commands.run('file.new')} />
      <IconButton icon={FolderPlus} label={t('New folder')} onclick={() => commands.run('folder.new')} />
      <IconButton icon={CopyMinus} label={t('Collapse all folders')} onclick={() => tree.collapseAll()} />
    </div>
  {/snippet}
  {#if !tree.root}
    <Loading label={t('Listing {name}', { name: project.info.name })} />
  {:else if tree.root.problem}
    <EmptyState icon={FolderX} title={t('This folder can’t be read')} detail={tree.root.problem}>
      <Button onclick={reload}>{t('Try again')}</Button>
    </EmptyState>
  {:else if explorer.rows.length === 0}
    <EmptyState
      icon={Folder}
      title={t('This folder is empty')}
      detail={t('Files appear here as you or the agent make them.')}
    >
      <Button onclick={() => commands.run('file.new')}>{t('Create a file')}</Button>
    </EmptyState>
  {:else}
    <CommandMenu
      label={t('Files')}
      groups={menuGroups}
      titles={menuTitles}
      anchor={currentRow}
      onclose={() => element()?.focus()}
    >
      <FileTree {explorer} />
    </CommandMenu>
  {/if}
</SideView>
