<script lang="ts">
  import ChildStatus from '$features/agents/ChildStatus.svelte';
  import { openChild } from '$features/agents/open';
  import { progressOf } from '$features/agents/progress';
  import CheckList from '$features/evaluator/CheckList.svelte';
  import { lastRunOf } from '$features/session/children';
  import { session } from '$features/session/session.svelte';
  import { settings } from '$features/settings/settings.svelte';
  import FileDiffs from '$features/timeline/FileDiffs.svelte';
  import LineAction from '$features/timeline/LineAction.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Markdown from '$lib/markdown/Markdown.svelte';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Figures from './Figures.svelte';
  import { type EntryStanding, mayKeep, type Standing } from './standing';
  import StateMark from './StateMark.svelte';
  import { stateWord } from './words';

  interface Props {
    standing: Standing;
    entry: EntryStanding;
    locked: boolean;
    onkeep: () => void;
  }

  const { standing, entry, locked, onkeep }: Props = $props();

  const filesAtOnce = 20;
  const foldedLines = 40;
  /** A title this short fits its column, and with it the prompt that it ends in. */
  const wholeTitle = 24;

  let filesShown = $state(filesAtOnce);

  const { number, title, ended } = $derived(entry);
  const key = $derived(`${standing.id} ${number}`);
  // All columns quote their prompts or none does, so that the summaries line up.
  const quotesPrompt = $derived(
    standing.entries.some((each) => each.prompt && each.title.length > wholeTitle),
  );
  const diffs = $derived(ended?.diffs ?? []);
  const result = $derived(ended?.result);
  const run = $derived(lastRunOf(session.transcript, entry.child));
  const progress = $derived(session.feed && run && !ended ? progressOf(session.feed, run) : undefined);
  const costSoFar = $derived(run && progress?.live ? session.feed?.family.get(entry.child)?.costOf(run) : 0);
</script>

<article
  aria-label={t('Entry {number}', { number })}
  class="row-span-5 grid min-w-0 grid-cols-1 grid-rows-subgrid not-last:border-r"
>
  <div class="bg-chrome sticky top-0 z-10 border-b py-1.5 pr-2 pl-3">
    <h3 class="truncate font-medium normal-nums" {title}>
      <span class="text-muted mr-1.5">{number}</span>{title}
    </h3>
    <div class="mt-0.5 flex h-7 items-center gap-2">
      <p class="text-muted flex min-w-0 flex-1 items-center gap-1.5 text-xs">
        <span aria-hidden="true"><StateMark state={entry.state} /></span>
        <span class="mr-1 truncate">{stateWord(entry.state)}</span>
        {#if run}<LineAction label={t('Steps')} onclick={() => openChild(entry.child)} />{/if}
      </p>
      {#if !standing.decided}
        <Button
          aria-label={t('Keep entry {number}', { number })}
          disabled={locked || !mayKeep(entry)}
          onclick={onkeep}
        >
          {t('Keep')}
        </Button>
      {:else if standing.decided.kept === number}
        <span class="bg-added text-success rounded-sm px-1.5 text-sm font-medium">{t('entry|Kept')}</span>
      {/if}
    </div>
  </div>
  <div class="border-b px-3 py-2"><Figures {entry} all={standing.entries} {costSoFar} /></div>
  <div class="flex min-w-0 flex-col gap-2 px-3 py-2 wrap-anywhere">
    {#if entry.prompt && quotesPrompt}
      <p class="text-muted line-clamp-4 border-l-2 pl-2 text-sm whitespace-pre-wrap">{entry.prompt}</p>
    {/if}
    {#if progress?.live}<p class="flex"><ChildStatus {progress} /></p>{/if}
    {#if result?.problem}
      <Note tone="warning">{said(result.problem.cause)} {settings.inWords(said(result.problem.remedy))}</Note>
    {/if}
    {#if result?.text}<Markdown text={result.text} />{/if}
  </div>
  <div class="min-w-0 px-3">
    {#if result?.checks}<CheckList {key} checks={result.checks} />{/if}
  </div>
  <div class="flex min-w-0 flex-col gap-2 px-3 pt-1 pb-3">
    <FileDiffs {key} diffs={diffs.slice(0, filesShown)} folded={foldedLines} />
    {#if diffs.length > filesShown}
      <Button onclick={() => (filesShown += filesAtOnce)}>{t('Show more files')}</Button>
    {:else if ended?.shortened}
      <p class="text-muted text-sm">
        {t('The diff is too large to show in full. Keeping it brings all of it.')}
      </p>
    {:else if ended?.files === 0}
      <p class="text-muted text-sm">{t('It changed no file.')}</p>
    {/if}
  </div>
</article>
