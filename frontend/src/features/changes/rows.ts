// Lays a file's hunks out as rows, with the unchanged stretches folded.
import type { FileReview, ReviewHunk } from '$lib/backend';
import { t } from '$lib/i18n';
import type { DiffLayout } from './layout.svelte';

export type Side = 'old' | 'new';

/** A line that is unchanged has both numbers, and a changed one those of its sides. They count from 1. */
export interface LineRow {
  kind: 'line';
  key: string;
  old?: number;
  new?: number;
  hunk?: ReviewHunk;
}

export type Row =
  | LineRow
  | { kind: 'hunk'; key: string; hunk: ReviewHunk }
  | { kind: 'gap'; key: string; lines: number[] }
  | { kind: 'remark'; key: string; text: string };

const margin = 3;

export function linesOf(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** A file that is new or deleted is kept or undone as a whole. */
export function hasParts({ kind }: FileReview): boolean {
  return kind !== 'created' && kind !== 'deleted';
}

function numbers(start: number, end: number): number[] {
  return Array.from({ length: Math.max(end - start, 0) }, (_, index) => start + index + 1);
}

function line(old: number | undefined, now: number | undefined, hunk?: ReviewHunk): LineRow {
  return { kind: 'line', key: `${old}:${now}`, old, new: now, hunk };
}

function changedRows(hunk: ReviewHunk, layout: DiffLayout): Row[] {
  const [removed, added] = [numbers(hunk.oldStart, hunk.oldEnd), numbers(hunk.newStart, hunk.newEnd)];
  if (layout === 'inline')
    return [
      ...removed.map((old) => line(old, undefined, hunk)),
      ...added.map((now) => line(undefined, now, hunk)),
    ];
  const longer = removed.length > added.length ? removed : added;
  return longer.map((_, index) => line(removed[index], added[index], hunk));
}

function endingRemark({ before, after }: FileReview): Row[] {
  const [was, is] = [before.endsWith('\n'), after.endsWith('\n')];
  if (!before || !after || was === is) return [];
  const text = is
    ? t('The file now ends with a line break.')
    : t('The file no longer ends with a line break.');
  return [{ kind: 'remark', key: 'ending', text }];
}

/** `wanted` names the unchanged lines that are shown though no hunk is near. */
export function rowsOf(
  file: FileReview,
  layout: DiffLayout,
  wanted: (old: number, now: number) => boolean,
): Row[] {
  const parts: Row[][] = [];
  const unchanged = (previous: ReviewHunk | undefined, next: ReviewHunk | undefined): Row[] => {
    const [start, end] = [previous?.newEnd ?? 0, next?.newStart ?? linesOf(file.after).length];
    const shift = (previous?.oldEnd ?? 0) - start;
    const rows: Row[] = [];
    for (const now of numbers(start, end)) {
      const near = (previous && now <= start + margin) || (next && now > end - margin);
      const last = rows.at(-1);
      if (near || wanted(now + shift, now)) rows.push(line(now + shift, now));
      else if (last?.kind === 'gap') last.lines.push(now);
      else rows.push({ kind: 'gap', key: `gap-${now}`, lines: [now] });
    }
    // A fold of one line would save nothing.
    return rows.map((row) => {
      const [only, other] = row.kind === 'gap' ? row.lines : [];
      return only && !other ? line(only + shift, only) : row;
    });
  };
  for (const [index, hunk] of file.hunks.entries())
    parts.push(
      unchanged(file.hunks[index - 1], hunk),
      hasParts(file) ? [{ kind: 'hunk', key: `hunk-${hunk.id}`, hunk }] : [],
      changedRows(hunk, layout),
    );
  if (file.hunks.length > 0) parts.push(unchanged(file.hunks.at(-1), undefined), endingRemark(file));
  return parts.flat();
}

/** "Line 4", "Lines 4–9", or where lines were removed. */
export function placeOf({ newStart, newEnd }: ReviewHunk): string {
  if (newEnd === newStart)
    return newStart > 0 ? t('After line {line}', { line: newStart }) : t('At the start');
  return newEnd === newStart + 1
    ? t('Line {line}', { line: newEnd })
    : t('Lines {first}–{last}', { first: newStart + 1, last: newEnd });
}
