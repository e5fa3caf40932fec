<script lang="ts">
  import CopyMinus from '@lucide/svelte/icons/copy-minus';
  import Folder from '@lucide/svelte/icons/folder';
  import FolderX from '@lucide/svelte/icons/folder-x';
  import { project } from '$features/project/project.svelte';
  import { onPush } from '$lib/backend';
  import { root } from '$lib/paths';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import SideView from '$lib/ui/SideView.svelte';
  import FileTree from './FileTree.svelte';
  import { Tree } from './tree.svelte';

  const tree = new Tree();
  const reload = () => tree.refresh([root]);
  void tree.load();

  $effect(() => onPush('files', ({ paths = [] }) => tree.refresh(paths)));
  $effect(() => onPush('resync', reload));
</script>

<SideView title="Explorer">
  {#snippet actions()}
    <IconButton icon={CopyMinus} label="Collapse all folders" onclick={() => tree.collapseAll()} />
  {/snippet}
  {#if !tree.root}
    <Loading label="Listing {project.info.name}" />
  {:else if tree.root.problem}
    <EmptyState icon={FolderX} title="This folder can’t be read" detail={tree.root.problem}>
      <Button onclick={reload}>Try again</Button>
    </EmptyState>
  {:else if tree.rows.length === 0}
    <EmptyState
      icon={Folder}
      title="This folder is empty"
      detail="Files appear here as you or the agent make them."
    />
  {:else}
    <FileTree {tree} />
  {/if}
</SideView>
