<script lang="ts">
  import { withoutImageData } from '$features/editor/jupyter/name';
  import type { LanguageSupport } from '@codemirror/language';
  import type { Diff } from '$lib/backend';
  import { loadLanguageFor } from '$lib/code/languages';
  import { t } from '$lib/i18n';
  import Spans from '$lib/markdown/Spans.svelte';
  import { highlightDiff, parseDiff } from './diff';
  import MoreLines from './MoreLines.svelte';
  import { view } from './view.svelte';
  import { revealHidden } from './words';

  const { key, diff, folded }: { key: string; diff: Diff; folded: number } = $props();

  const looks = {
    added: { sign: '+', row: 'bg-added' },
    removed: { sign: '−', row: 'bg-removed' },
    gap: { sign: '⋯', row: 'bg-hover' },
    kept: { sign: '', row: '' },
    remark: { sign: '', row: '' },
  };

  let support = $state.raw<LanguageSupport>();
  const all = $derived(parseDiff(diff.unified));
  const lines = $derived(
    all
      .slice(0, view.linesOf(key) ?? folded)
      .map((line) => ({ ...line, text: revealHidden(withoutImageData(diff.path, line.text)) })),
  );
  const spans = $derived(highlightDiff(lines, support));
  const digits = $derived(String(all.findLast((line) => line.number)?.number ?? 0).length);

  $effect(() => void loadLanguageFor(diff.path).then((loaded) => (support = loaded)));
</script>

<div
  class="bg-surface overflow-hidden rounded-md border"
  role="group"
  aria-label={t('Diff of {path}', { path: diff.path })}
>
  <div class="font-mono text-sm [tab-size:2]">
    {#each lines as line, index (index)}
      <div class={['flex', looks[line.kind].row]}>
        <span
          class="text-muted box-content shrink-0 pl-2 text-right select-none"
          style:width="{Math.max(digits, 2)}ch"
        >
          {line.number}
        </span>
        <span class="text-muted w-5 shrink-0 text-center select-none">{looks[line.kind].sign}</span>
        <span class="min-w-0 pr-2 pl-[4ch] -indent-[4ch] wrap-anywhere whitespace-pre-wrap">
          <Spans spans={spans[index] ?? []} />
        </span>
      </div>
    {:else}
      <p class="text-muted px-2.5 py-1 font-sans">
        {diff.created ? t('An empty file.') : t('No line differs.')}
      </p>
    {/each}
  </div>
  <MoreLines {key} {folded} total={all.length} shown={lines.length} which="more" />
</div>
