<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import LineCounts from '$features/changes/LineCounts.svelte';
  import DiffBlock from '$features/timeline/DiffBlock.svelte';
  import type { RewindFile } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';

  interface Props {
    file: RewindFile;
    opened: boolean;
    confirmed: boolean;
    onconfirm: (confirmed: boolean) => void;
  }

  const { file, opened, confirmed, onconfirm }: Props = $props();

  const verbs = { restore: t('Restore'), recreate: t('Bring back'), remove: t('Delete') };
  const insisting = $derived({
    restore: t('Restore {path} all the same', { path: file.path }),
    recreate: t('Bring back {path} all the same', { path: file.path }),
    remove: t('Delete {path} all the same', { path: file.path }),
  });
  const doubts = { conflict: t('Conflict'), uncertain: t('Uncertain'), blocked: t('Can’t go back') };
  let open = $derived(opened);
</script>

<li class="flex flex-col gap-1 px-2 py-1">
  <button
    type="button"
    class="flex h-6 w-full items-center gap-1.5 rounded-sm text-left"
    aria-expanded={file.diff && open}
    disabled={!file.diff}
    title={file.path}
    onclick={() => (open = !open)}
  >
    <ChevronRight size={14} class={['text-muted shrink-0', open && 'rotate-90', !file.diff && 'invisible']} />
    <span class="text-muted shrink-0">
      {file.applies || confirmed ? verbs[file.action] : t('file|Leave')}
    </span>
    <span class="min-w-0 flex-1 truncate">{file.path}</span>
    {#if file.doubt}<span class="text-warning shrink-0 text-xs font-medium">{doubts[file.doubt]}</span>{/if}
    {#if file.diff}<LineCounts added={file.diff.added} removed={file.diff.removed} />{/if}
  </button>
  {#if file.note}<p class="text-muted -mt-1 pl-5 text-sm wrap-anywhere">{said(file.note)}</p>{/if}
  {#if file.doubt && file.doubt !== 'blocked'}
    <label class="flex items-start gap-2 pb-1 pl-5 text-sm wrap-anywhere">
      <input
        type="checkbox"
        class="mt-0.5"
        checked={confirmed}
        onchange={(event) => onconfirm(event.currentTarget.checked)}
      />
      {insisting[file.action]}
    </label>
  {/if}
  {#if open && file.diff}
    <div class="pb-1 pl-5"><DiffBlock key="rewind-{file.path}" diff={file.diff} folded={14} /></div>
  {/if}
</li>
