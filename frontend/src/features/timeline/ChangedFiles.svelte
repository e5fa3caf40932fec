<script lang="ts">
  import KindMark from '$features/changes/KindMark.svelte';
  import UncertainMark from '$features/changes/UncertainMark.svelte';
  import { feedHere } from '$features/session/here';
  import { openFileOf } from '$features/worktree/files';
  import type { ChangedFile } from '$lib/backend';
  import { t } from '$lib/i18n';

  const { files = [], total }: { files?: ChangedFile[]; total: number } = $props();

  const feed = feedHere();
</script>

<ul class="text-sm" aria-label={t('Changed files')}>
  {#each files as { path, kind, uncertain } (path)}
    <li class="flex h-6 items-center gap-2">
      {#if kind === 'deleted'}
        <span class="text-muted truncate line-through" title={path}>{path}</span>
      {:else}
        <button
          type="button"
          class="h-6 truncate rounded-sm underline-offset-2 hover:underline"
          title={t('Open {path}', { path })}
          onclick={() => openFileOf(feed, path)}
        >
          {path}
        </button>
      {/if}
      <KindMark {kind} />
      {#if uncertain}<UncertainMark />{/if}
    </li>
  {/each}
  {#if total > files.length}
    <li class="text-muted flex h-6 items-center">
      {t('and {n, plural, one {# more file} other {# more files}}', { n: total - files.length })}
    </li>
  {/if}
</ul>
