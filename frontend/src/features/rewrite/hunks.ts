import { diff } from '@codemirror/merge';

/** Puts `lines` in the place of the lines from index `from` up to `to`. */
export interface Hunk {
  from: number;
  to: number;
  lines: string[];
}

export function hunksBetween(before: string[], after: string[]): Hunk[] {
  // The library compares characters, so each distinct line becomes one.
  const codes = new Map<string, string>();
  const encoded = (lines: string[]): string =>
    lines
      .map((line) => {
        if (!codes.has(line)) codes.set(line, String.fromCharCode(codes.size + 1));
        return codes.get(line);
      })
      .join('');
  return diff(encoded(before), encoded(after), { scanLimit: 5000 }).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    lines: after.slice(fromB, toB),
  }));
}

function clash(a: Hunk, b: Hunk): boolean {
  return a.from === b.from || (a.from < b.to && b.from < a.to);
}

/** Moves hunks of `original` onto what the user has made of it since, or returns nothing if both changed a line. */
export function rebased(hunks: Hunk[], original: string[], current: string[]): Hunk[] | undefined {
  const edits = hunksBetween(original, current);
  if (hunks.some((hunk) => edits.some((edit) => clash(hunk, edit)))) return undefined;
  return hunks.map(({ from, to, lines }) => {
    const above = edits.filter((edit) => edit.to <= from);
    const shift = above.reduce((sum, edit) => sum + edit.lines.length - (edit.to - edit.from), 0);
    return { from: from + shift, to: to + shift, lines };
  });
}

export function applied(hunks: Hunk[], lines: string[]): string[] {
  return hunks.reduceRight(
    (all, hunk) => all.toSpliced(hunk.from, hunk.to - hunk.from, ...hunk.lines),
    lines,
  );
}
