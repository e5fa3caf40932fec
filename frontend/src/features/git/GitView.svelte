<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import FolderGit from '@lucide/svelte/icons/folder-git-2';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Note from '$lib/ui/Note.svelte';
  import SideView from '$lib/ui/SideView.svelte';
  import BranchButton from './BranchButton.svelte';
  import ChangeList from './ChangeList.svelte';
  import CommitBox from './CommitBox.svelte';
  import { repository } from './repository.svelte';
  import { rowsOf } from './rows';

  const { status, state: now, failure } = $derived(repository);
  const rows = $derived(status ? rowsOf(status) : []);
</script>

<SideView title={t('Changes')}>
  {#snippet actions()}
    <IconButton icon={RefreshCw} label={t('Refresh')} onclick={repository.refresh} />
  {/snippet}
  {#if failure}
    <EmptyState icon={CircleAlert} title={t('The repository can’t be read')} detail={failure}>
      <Button onclick={repository.refresh}>{t('Try again')}</Button>
    </EmptyState>
  {:else if !status}
    <Loading label={t('Asking git')} />
  {:else if status.missing === 'git'}
    <EmptyState
      icon={FolderGit}
      title={t('Git is not installed')}
      detail={t('Get it from git-scm.com to stage and commit here. Review and rewind work without it.')}
    />
  {:else if !now}
    <EmptyState
      icon={FolderGit}
      title={t('No git repository')}
      detail={t('Run “git init” in this folder to stage and commit here. Review and rewind work without it.')}
    />
  {:else}
    <div class="flex h-full flex-col">
      <div class="flex max-h-[70%] shrink-0 flex-col gap-2 overflow-x-hidden overflow-y-auto px-3 pt-px pb-2">
        <BranchButton class="hover:bg-hover -mx-1.5 h-6 shrink-0 gap-1.5 rounded-sm px-1.5" size={14} />
        {#if now.operation}<Note tone="warning">
            {t('A {operation} is in progress.', { operation: now.operation })}
          </Note>{/if}
        <CommitBox />
      </div>
      <div class="min-h-0 flex-1">
        {#if rows.length > 0}
          <ChangeList {rows} {status} />
        {:else}
          <EmptyState
            icon={Check}
            title={t('No changes')}
            detail={t('There is nothing to stage or commit.')}
          />
        {/if}
      </div>
    </div>
  {/if}
</SideView>
