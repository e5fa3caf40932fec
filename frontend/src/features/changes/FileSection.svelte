<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import SquareArrowOutUpRight from '@lucide/svelte/icons/square-arrow-out-up-right';
  import { session } from '$features/session/session.svelte';
  import { openFileOf } from '$features/worktree/files';
  import type { ReviewFile } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import { baseName, parentOf, root } from '$lib/paths';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { commenting } from './commenting.svelte';
  import FileRows from './FileRows.svelte';
  import { focusWhenSought } from './keys';
  import KindMark from './KindMark.svelte';
  import LineCounts from './LineCounts.svelte';
  import { review } from './review.svelte';
  import UncertainMark from './UncertainMark.svelte';
  import Verdicts from './Verdicts.svelte';

  const { change }: { change: ReviewFile } = $props();

  const { path, kind, kept } = $derived(change);
  // svelte-ignore state_referenced_locally (the list is keyed by path)
  const file = review.file(change.path);
  const open = $derived(file.open ?? !kept);
  const folder = $derived(parentOf(path));
  const comments = $derived(commenting.written.filter((comment) => comment.path === path).length);

  $effect(() => {
    // Each new list gives a new `change`.
    if (change && open) void file.load();
  });
</script>

<section aria-label={path} class="border-b">
  <div
    class={['bg-chrome sticky top-0 z-1 flex h-8 items-center gap-2 pr-2', open && 'border-b']}
    onfocusin={() => (review.cursor = { path })}
  >
    <button
      type="button"
      class="flex h-full min-w-0 flex-1 items-center gap-1.5 pl-2 text-left"
      aria-expanded={open}
      title={path}
      data-stop
      onclick={() => (file.open = !open)}
      {@attach focusWhenSought({ path })}
    >
      <ChevronRight size={14} class={['text-muted shrink-0', open && 'rotate-90']} />
      <span class={['truncate', kept ? 'text-muted' : 'font-medium']}>{baseName(path)}</span>
      {#if folder !== root}<span class="text-muted shrink-1000 truncate text-sm">{folder}</span>{/if}
      <KindMark {kind} />
      {#if change.uncertain}<UncertainMark brief />{/if}
    </button>
    {#if comments > 0}
      <span
        class="text-muted flex items-center gap-1 text-xs"
        title={t('{n, plural, one {# comment} other {# comments}}', { n: comments })}
      >
        <MessageSquare size={12} />{comments}
      </span>
    {/if}
    <LineCounts added={change.added} removed={change.removed} />
    <IconButton
      icon={SquareArrowOutUpRight}
      label={t('Open {path}', { path })}
      disabled={kind === 'deleted'}
      onclick={() => openFileOf(session.feed, path, (file.content?.hunks[0]?.newStart ?? 0) + 1)}
    />
    <Verdicts place={{ path }} {kept} />
  </div>
  {#if open}
    {#if change.note}<p class="text-muted px-3 py-2 text-sm wrap-anywhere">{said(change.note)}</p>{/if}
    {#if file.failure}
      <div class="flex items-center justify-between gap-2 py-2 pr-2 pl-3">
        <Note tone="danger">{t('These changes can’t be shown. {problem}', { problem: file.failure })}</Note>
        <Button onclick={file.load}>{t('Try again')}</Button>
      </div>
    {:else if !file.content}
      <!-- About as high as it will be, so that the list loads only what fits. -->
      <div style:height="{Math.min(change.added + change.removed + 3, 40) * 20}px">
        <Loading label={t('Loading {path}', { path })} />
      </div>
    {:else}
      {#if file.content.hunks.length === 0 && !change.note}
        <p class="text-muted px-3 py-2 text-sm">
          {kind === 'modified' ? t('No line differs.') : t('An empty file.')}
        </p>
      {/if}
      <FileRows {file} content={file.content} />
    {/if}
  {/if}
</section>
