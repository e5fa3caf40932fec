<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import FolderX from '@lucide/svelte/icons/folder-x';
  import { t } from '$lib/i18n';
  import { project } from './project.svelte';

  const { onpick }: { onpick: (dir: string) => void } = $props();

  const mostShown = 6;
</script>

{#if project.recent.length > 0}
  <section aria-label={t('Recent projects')}>
    <h2 class="section-title mb-1">{t('Recent')}</h2>
    <ul class="-mx-2">
      {#each project.recent.slice(0, mostShown) as { dir, name, missing } (dir)}
        {const Icon = $derived(missing ? FolderX : Folder)}
        <li>
          <button
            type="button"
            title={dir}
            class="hover:bg-hover flex h-8 w-full items-center gap-2 rounded-md px-2 text-left"
            onclick={() => onpick(dir)}
          >
            <Icon size={15} class="text-muted shrink-0" />
            <span class={['max-w-1/2 shrink-0 truncate', missing ? 'text-muted' : 'font-medium']}>
              {name}
            </span>
            <span class="text-muted flex-1 truncate text-sm">{dir}</span>
            {#if missing}<span class="text-warning text-sm">{t('folder|Missing')}</span>{/if}
          </button>
        </li>
      {/each}
    </ul>
  </section>
{/if}
