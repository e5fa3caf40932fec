<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Equal from '@lucide/svelte/icons/equal';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import DiffView from '$features/changes/DiffView.svelte';
  import { diffLayout } from '$features/changes/layout.svelte';
  import LayoutPicker from '$features/changes/LayoutPicker.svelte';
  import { tabs } from '$features/editor/tabs.svelte';
  import { backend, type GitChange, type GitComparison } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import { messageOf } from '$lib/notices.svelte';
  import { coalesced } from '$lib/turns';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { repository } from './repository.svelte';

  interface Props {
    path: string;
    from: string;
    staged: boolean;
    /** Opens the file's diff in the other group. */
    onmoved: (change: GitChange) => void;
  }

  const { path, from, staged, onmoved }: Props = $props();

  let loaded = $state.raw<GitComparison>();
  let failure = $state('');

  const sides = $derived(
    staged ? t('Staged, against the last commit') : t('On disk, against what is staged'),
  );

  const moved = $derived(
    repository.state?.[staged ? 'unstaged' : 'staged'].find((change) => change.path === path),
  );

  const load = coalesced(async () => {
    try {
      loaded = await backend.git.Compare(path, from, staged);
      failure = '';
    } catch (reason) {
      failure = messageOf(reason);
    }
  });

  $effect(() => {
    void [path, staged, repository.reads];
    void load();
  });
</script>

<div class="flex h-full flex-col">
  <div class="flex h-9 shrink-0 items-center gap-1 border-b pr-2 pl-3">
    <span class="text-muted min-w-0 flex-1 truncate text-sm" title={sides}>
      {from ? `${from} → ${path}` : path}
    </span>
    <LayoutPicker />
    {#if !path.startsWith('../') && !path.endsWith('/')}
      <span class="mx-1 h-4 border-l"></span>
      <Button variant="quiet" onclick={() => tabs.openFile(path)}>{t('Open file')}</Button>
    {/if}
  </div>
  {#if failure}
    <EmptyState icon={CircleAlert} title={t('The changes can’t be shown')} detail={failure}>
      <Button onclick={load}>{t('Try again')}</Button>
    </EmptyState>
  {:else if !loaded}
    <Loading label={t('Loading the changes')} />
  {:else if loaded.note}
    <EmptyState icon={FileDiff} title={t('No lines to compare')} detail={said(loaded.note)} />
  {:else if loaded.before === loaded.after}
    <EmptyState
      icon={Equal}
      title={t('No lines differ')}
      detail={staged
        ? t('The staged text is that of the last commit.')
        : t('The text on disk is the one that git has.')}
    >
      {#if moved}<Button onclick={() => onmoved(moved)}>
          {staged ? t('Show what is not staged') : t('Show what is staged')}
        </Button>{/if}
    </EmptyState>
  {:else}
    <DiffView {path} before={loaded.before} after={loaded.after} layout={diffLayout.value} />
  {/if}
</div>
