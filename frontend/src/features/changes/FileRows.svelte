<script lang="ts">
  import UnfoldVertical from '@lucide/svelte/icons/unfold-vertical';
  import { untrack } from 'svelte';
  import type { FileReview } from '$lib/backend';
  import { t } from '$lib/i18n';
  import CodeCell from './CodeCell.svelte';
  import { colour } from './colour';
  import CommentCard from './CommentCard.svelte';
  import { commenting } from './commenting.svelte';
  import { lineOf, quoteOf } from './comments';
  import { focusWhenSought } from './keys';
  import { diffLayout } from './layout.svelte';
  import { type Place, review } from './review.svelte';
  import { pageOfRows, type ReviewedFile } from './reviewed.svelte';
  import { hasParts, type LineRow, linesOf, placeOf, rowsOf, type Side } from './rows';
  import Verdicts from './Verdicts.svelte';

  const { file, content }: { file: ReviewedFile; content: FileReview } = $props();

  const fewestRows = 30;
  const { path } = $derived(content);
  const lines = $derived({ old: linesOf(content.before), new: linesOf(content.after) });
  // A file with only one side would leave half of the tab empty.
  const layout = $derived(content.before && content.after ? diffLayout.value : 'inline');
  const tabSize = $derived(layout === 'split' ? 2 : 4);
  const comments = $derived(
    commenting.all
      .filter((comment) => comment.path === path)
      .map((comment) => ({
        comment,
        at: `${comment.side}:${lineOf(comment, lines[comment.side]) ?? 'gone'}`,
      })),
  );
  /** A string, so that typing in a comment doesn't lay the rows out again. */
  const commented = $derived(comments.map(({ at }) => at).join(' '));
  const all = $derived.by(() => {
    const places = new Set(commented.split(' '));
    const unfolded = new Set(file.unfolded);
    const wanted = (old: number, now: number): boolean =>
      unfolded.has(now) || places.has(`new:${now}`) || places.has(`old:${old}`);
    return rowsOf(content, layout, wanted);
  });
  const { to } = $derived(file.window);
  // An undo can leave fewer rows than were skipped.
  const from = $derived(Math.min(file.window.from, Math.max(all.length - fewestRows, 0)));
  const rows = $derived(all.slice(from, to));
  const lineRows = $derived(rows.filter((row) => row.kind === 'line'));
  const colours = $derived(colour(lines, lineRows, file.language));
  const placesShown = $derived(new Set(lineRows.flatMap((row) => [`old:${row.old}`, `new:${row.new}`])));
  const digits = $derived(Math.max(String(Math.max(lines.old.length, lines.new.length)).length, 3));

  function commentsAt(row: LineRow): typeof comments {
    return comments.filter(({ at }) => at === `old:${row.old}` || at === `new:${row.new}`);
  }

  function placeAt({ hunk, new: line = 0 }: LineRow): Place {
    if (hunk) return { path, hunk: hasParts(content) ? hunk.id : undefined };
    return { path, hunk: content.hunks.findLast(({ newEnd }) => newEnd < line)?.id, past: true };
  }

  $effect(() => {
    if (review.sought?.path !== path) return;
    const key = `hunk-${review.sought.hunk}`;
    const index = all.findIndex((row) => row.key === key);
    untrack(() => {
      if (index < 0 || (index >= from && index < to)) return;
      const first = Math.max(index - 3, 0);
      file.window = { from: first, to: first + pageOfRows };
    });
  });
</script>

{#snippet cell(row: LineRow, side: Side)}
  {const line = $derived(row[side])}
  {#if line}
    {const text = $derived(lines[side][line - 1] ?? '')}
    <CodeCell
      {row}
      {side}
      {text}
      {tabSize}
      spans={colours[side].get(line) ?? []}
      oncomment={() => commenting.begin({ path, side, line, quote: quoteOf(text) })}
    />
  {:else}
    <div class="bg-chrome flex-1"></div>
  {/if}
{/snippet}

{#snippet more(label: string, onclick: () => void)}
  <button
    type="button"
    class="text-muted hover:bg-hover hover:text-ink flex h-6 w-full items-center gap-2 pl-3 font-sans"
    {onclick}
  >
    <UnfoldVertical size={13} />{label}<span class="flex-1 border-t border-dashed"></span>
  </button>
{/snippet}

<div class="font-mono text-sm leading-5" style:tab-size={tabSize} style:--digits="{digits}ch">
  {#each comments.filter(({ at }) => !placesShown.has(at)) as { comment } (comment.id)}
    <CommentCard {comment} adrift />
  {/each}
  {#if from > 0}
    {@render more(
      t('Show earlier lines'),
      () => (file.window = { from: Math.max(from - pageOfRows, 0), to }),
    )}
  {/if}
  {#each rows as row (row.key)}
    {#if row.kind === 'line'}
      <div data-row onfocusin={() => (review.cursor = placeAt(row))}>
        <div class="flex divide-x">
          {#if layout === 'split'}{@render cell(row, 'old')}{/if}
          {@render cell(row, layout === 'split' || row.new ? 'new' : 'old')}
        </div>
        {#each commentsAt(row) as { comment } (comment.id)}<CommentCard {comment} />{/each}
      </div>
    {:else if row.kind === 'hunk'}
      {const place = $derived({ path, hunk: row.hunk.id })}
      {const name = $derived(placeOf(row.hunk))}
      <div
        class="text-muted focus-within:bg-selected flex h-7 scroll-my-12 items-center justify-between border-t first:border-t-0 pr-2 pl-3 font-sans text-xs"
        role="group"
        aria-label={name}
        tabindex="-1"
        data-stop
        onfocusin={() => (review.cursor = place)}
        {@attach focusWhenSought(place)}
      >
        {name}
        <Verdicts {place} kept={row.hunk.kept} />
      </div>
    {:else if row.kind === 'gap'}
      {@render more(
        t('{n, plural, one {# unchanged line} other {# unchanged lines}}', { n: row.lines.length }),
        () => file.unfold(row.lines),
      )}
    {:else}
      <p class="text-muted px-3 py-1 font-sans">{row.text}</p>
    {/if}
  {/each}
  {#if all.length > to}
    {@render more(
      t('Show more of the remaining {n, plural, one {# line} other {# lines}}', { n: all.length - to }),
      () => (file.window = { from, to: to + pageOfRows }),
    )}
  {/if}
</div>
