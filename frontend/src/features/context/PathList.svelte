<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import { session } from '$features/session/session.svelte';
  import { openFileOf } from '$features/worktree/files';
  import { fileIcon } from '$lib/fileIcon';
  import { t } from '$lib/i18n';
  import { root } from '$lib/paths';

  const { paths, label, folders = false }: { paths: string[]; label: string; folders?: boolean } = $props();

  const row = '-mx-1.5 flex h-6 items-center gap-1.5 rounded-sm px-1.5 text-sm';
  /** The editor opens only the project's files. */
  const outside = /^([/~]|\.\.\/|[a-z]:)/i;
</script>

<ul aria-label={label}>
  {#each paths as path, index (index)}
    {const Icon = $derived(folders ? Folder : fileIcon(path))}
    {#snippet words()}
      <Icon size={14} class="text-muted shrink-0" />
      <span class="truncate">{path === root ? t('The project’s root') : path}</span>
    {/snippet}
    <li class="grid grid-cols-1" title={path}>
      {#if folders || outside.test(path)}
        <span class={row}>{@render words()}</span>
      {:else}
        <button
          type="button"
          class={[row, 'hover:bg-hover']}
          onclick={() => openFileOf(session.inspected, path)}
        >
          {@render words()}
        </button>
      {/if}
    </li>
  {/each}
</ul>
