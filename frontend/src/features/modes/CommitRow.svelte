<script lang="ts">
  import GitCommitHorizontal from '@lucide/svelte/icons/git-commit-horizontal';
  import type { RowProps } from '$features/session/rows';
  import Line from '$features/timeline/Line.svelte';
  import { view } from '$features/timeline/view.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import CopyButton from '$lib/markdown/CopyButton.svelte';

  const { event }: RowProps<'step_committed'> = $props();

  const mostListed = 50;
  const { commit, message, files, left = [], note } = $derived(event.data);
  const key = $derived(`commit-${event.id}`);
  const open = $derived(view.isOpen(key));
  const hash = $derived(commit.slice(0, 7));
  const subject = $derived(message.split('\n', 1)[0] ?? '');
</script>

{#snippet paths(label: string, list: string[])}
  <ul aria-label={label} class="font-mono">
    {#each list.slice(0, mostListed) as path, index (index)}<li class="truncate" title={path}>
        {path}
      </li>{/each}
  </ul>
  {#if list.length > mostListed}
    <p class="text-muted">
      {t('and {n, plural, one {# more file} other {# more files}}', { n: list.length - mostListed })}
    </p>
  {/if}
{/snippet}

<Line
  icon={GitCommitHorizontal}
  label={t('Committed {hash}: {subject}', { hash, subject })}
  {open}
  ontoggle={(next) => view.setOpen(key, next)}
>
  {#snippet words()}
    <span class="text-ink truncate"><code class="text-muted font-mono text-sm">{hash}</code> {subject}</span>
  {/snippet}
  {#if left.length > 0}<span class="text-warning">{t('{n} left out', { n: left.length })}</span>{/if}
  {t('{n, plural, one {# file} other {# files}}', { n: files.length })}
</Line>
{#if note}<p class="text-muted pb-1 pl-5.5 text-sm wrap-anywhere">{said(note)}</p>{/if}
{#if open}
  <div class="pb-1.5 pl-5.5 text-sm">
    <div class="flex items-start gap-2">
      <p class="text-muted min-w-0 flex-1 py-0.5 wrap-anywhere whitespace-pre-wrap">{message}</p>
      <CopyButton text={commit} label={t('Copy the commit’s hash')} />
    </div>
    {@render paths(t('Committed files'), files)}
    {#if left.length > 0}
      <p class="text-muted pt-1">{t('Changed, but not listed for the commit:')}</p>
      {@render paths(t('Files left out'), left)}
    {/if}
  </div>
{/if}
