<script lang="ts">
  import FolderGit2 from '@lucide/svelte/icons/folder-git-2';
  import { untrack } from 'svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type WorktreeList } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { workplace } from './workplace.svelte';
  import WorktreeItem from './WorktreeItem.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const loading = new Attempt();
  let list = $state.raw<WorktreeList>();

  async function load(): Promise<void> {
    list = (await loading.run(() => backend.worktrees.List())) ?? list;
  }

  $effect(() => {
    void workplace.edition;
    untrack(() => void load());
  });
</script>

<Dialog
  wide
  title={t('Worktrees')}
  description={t(
    'Copies of the project in which agents work. One with unmerged work stays until you decide.',
  )}
  {onclose}
>
  {#if loading.problem || list?.problem}
    <Note tone="danger">{loading.problem || said(list?.problem ?? '')}</Note>
  {/if}
  {#if list?.worktrees.length}
    <ul class="flex flex-col gap-2">
      {#each list.worktrees as info (info.name)}
        <WorktreeItem {info} unfolded={list.worktrees.length === 1} onleave={onclose} />
      {/each}
    </ul>
  {:else if list}
    <EmptyState
      icon={FolderGit2}
      title={t('No worktrees')}
      detail={t('Workers that run at once get one each, and a session gets one when you ask.')}
    />
  {:else if loading.busy}
    <Loading label={t('Listing the worktrees')} />
  {/if}
  {#snippet actions()}<Button onclick={onclose}>{t('Close')}</Button>{/snippet}
</Dialog>
