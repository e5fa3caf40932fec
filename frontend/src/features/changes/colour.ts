import type { LanguageSupport } from '@codemirror/language';
import { presentableDiff } from '@codemirror/merge';
import { revealHidden } from '$features/timeline/words';
import { highlight, type Span } from '$lib/markdown/highlight';
import type { LineRow, Side } from './rows';

export type Lines = Record<Side, string[]>;
/** The spans of each shown line, by its number. */
export type Colours = Record<Side, Map<number, Span[]>>;

const maxWholeFile = 40_000;
const maxLine = 2000;
const maxComparedLine = 400;

function display(text = ''): string {
  const more = text.length - maxLine;
  return revealHidden(more > 0 ? `${text.slice(0, maxLine)}… (${more} more characters)` : text);
}

/** A whole file parses best. Of a long one, only the lines that are shown are parsed. */
function colourSide(lines: string[], shown: number[], support?: LanguageSupport): Map<number, Span[]> {
  const whole = lines.reduce((sum, text) => sum + text.length + 1, 0) <= maxWholeFile;
  const parsed = whole ? lines : shown.map((number) => lines[number - 1]);
  const spans = highlight(parsed.map(display).join('\n'), support);
  return new Map(shown.map((number, index) => [number, spans[whole ? number - 1 : index] ?? []]));
}

/** Adds a class to the given stretches of a line. */
export function emphasise(spans: Span[], stretches: [from: number, to: number][], added: string): Span[] {
  let start = 0;
  return spans.flatMap(({ text, classes }) => {
    const [from, to] = [start, (start += text.length)];
    const cuts = [...new Set([from, ...stretches.flat().filter((at) => at > from && at < to)])];
    return cuts.map((at, index) => ({
      text: text.slice(at - from, (cuts[index + 1] ?? to) - from),
      classes: stretches.some(([a, b]) => a <= at && at < b) ? `${classes} ${added}` : classes,
    }));
  });
}

/** Marks the words that differ, where a hunk changes lines one for one and leaves much of them. */
function markWords(colours: Colours, lines: Lines, { old, hunk }: LineRow): void {
  if (!old || !hunk || hunk.kept || hunk.oldEnd - hunk.oldStart !== hunk.newEnd - hunk.newStart) return;
  const now = old - hunk.oldStart + hunk.newStart;
  const [before, after] = [display(lines.old[old - 1]), display(lines.new[now - 1])];
  if (before.length + after.length > 2 * maxComparedLine) return;
  const words = presentableDiff(before, after);
  if (words.reduce((sum, { fromB, toB }) => sum + toB - fromB, 0) > after.length * 0.7) return;
  // The usual grey is too faint on two layers of tint.
  const mark = (side: Side, number: number, stretches: [number, number][], tint: string): unknown =>
    colours[side].set(
      number,
      emphasise(colours[side].get(number) ?? [], stretches, `${tint} [--color-muted:var(--color-ink)]`),
    );
  mark(
    'old',
    old,
    words.map(({ fromA, toA }) => [fromA, toA]),
    'bg-danger/12',
  );
  mark(
    'new',
    now,
    words.map(({ fromB, toB }) => [fromB, toB]),
    'bg-success/12',
  );
}

export function colour(lines: Lines, rows: LineRow[], support?: LanguageSupport): Colours {
  const side = (name: Side): Map<number, Span[]> =>
    colourSide(
      lines[name],
      rows.flatMap((row) => row[name] ?? []),
      support,
    );
  const colours = { old: side('old'), new: side('new') };
  for (const row of rows) markWords(colours, lines, row);
  return colours;
}
