<script lang="ts">
  import GitMerge from '@lucide/svelte/icons/git-merge';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { feedHere } from '$features/session/here';
  import type { RowProps } from '$features/session/rows';
  import { session } from '$features/session/session.svelte';
  import { eventsOf } from '$features/session/transcript';
  import QuietLine from '$features/timeline/QuietLine.svelte';
  import { t } from '$lib/i18n';
  import { Unmerged } from './unmerged.svelte';
  import UnmergedFiles from './UnmergedFiles.svelte';

  const { event }: RowProps<'worktree_merged'> = $props();

  const feed = feedHere();
  const { worktree, title, conflicts, merged } = $derived(event.data);
  const latest = $derived(
    eventsOf(feed.transcript, 'worktree_merged').findLast(({ data }) => data.worktree === worktree),
  );
  const current = $derived(conflicts.length > 0 && (latest?.id ?? 0) <= event.id);
  const unmerged = new Unmerged(() => (current ? worktree : ''));
  const why = $derived.by(() => {
    if (conflicts.some(({ kind }) => kind === 'unfinished'))
      return t('The work is unfinished, so none of it is in your folder yet.');
    if (conflicts.some(({ kind }) => kind === 'refused'))
      return t('The merge was not allowed, so none of it is in your folder.');
    return t('These files are unchanged in your folder. Both sides are kept until you choose.');
  });
</script>

{#if current && unmerged.files?.length !== 0}
  <section
    class="bg-chrome my-1 flex flex-col gap-2 rounded-lg border p-3"
    aria-label={t('Not merged: {title}', { title })}
  >
    <div class="flex gap-2">
      <TriangleAlert size={16} class="text-warning mt-0.5 shrink-0" />
      <div class="min-w-0 wrap-anywhere">
        <p class="font-medium">{t('Not merged: {title}', { title })}</p>
        <p class="text-muted text-sm">{why}</p>
      </div>
    </div>
    <UnmergedFiles name={worktree} {unmerged} waiting={Boolean(session.feed?.active)} />
  </section>
{:else if conflicts.length > 0}
  <QuietLine icon={GitMerge}>
    {t('“{title}” left {n, plural, one {# file} other {# files}} unmerged.', { title, n: conflicts.length })}
    {#if current}{t('That is settled now.')}{/if}
  </QuietLine>
{:else if merged.length === 0}
  <QuietLine icon={GitMerge}>{t('“{title}” had nothing new to merge.', { title })}</QuietLine>
{/if}
