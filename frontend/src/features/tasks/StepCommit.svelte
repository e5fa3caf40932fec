<script lang="ts">
  import GitCommitHorizontal from '@lucide/svelte/icons/git-commit-horizontal';
  import FileDiffs from '$features/timeline/FileDiffs.svelte';
  import LineAction from '$features/timeline/LineAction.svelte';
  import { backend, type Diff, type FilesToCommit, type StepProgress } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { messageOf } from '$lib/notices.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Chip from './edit/Chip.svelte';

  const { task, progress, files }: { task: string; progress: StepProgress; files: FilesToCommit } = $props();

  const maxListed = 40;
  const foldedLines = 30;

  let diffs = $state.raw<Promise<Diff[]>>();
</script>

<li class="flex gap-2 px-2.5 py-1">
  <GitCommitHorizontal size={14} class="text-muted mt-1.25 shrink-0" />
  <div class="flex min-w-0 flex-1 flex-col gap-1 pb-1">
    <p class="flex min-h-6 flex-wrap items-center gap-x-2">
      <span class="min-w-0 font-medium wrap-anywhere" title={files.message}>
        {progress.commit ? files.message.split('\n', 1)[0] : t('Files to commit')}
      </span>
      {#if progress.commit}
        <span class="ml-auto text-xs">
          <LineAction
            label={diffs ? t('Hide the diff') : t('Show the diff')}
            onclick={() => (diffs = diffs ? undefined : backend.tasks.StepDiffs(task, progress.id))}
          />
        </span>
      {/if}
    </p>
    {#if diffs}
      {#await diffs}
        <Loading label={t('Loading the changes')} />
      {:then loaded}
        <FileDiffs key="step {progress.commit}" diffs={loaded} folded={foldedLines} />
      {:catch reason}
        <Note tone="danger">{messageOf(reason)}</Note>
      {/await}
    {:else}
      <div class="flex flex-wrap items-center gap-1">
        {#each files.paths.slice(0, maxListed) as path, index (index)}<Chip code text={path} />{/each}
        {#if files.paths.length > maxListed}
          <span class="text-muted">{t('and {n} more', { n: files.paths.length - maxListed })}</span>
        {/if}
      </div>
    {/if}
  </div>
</li>
