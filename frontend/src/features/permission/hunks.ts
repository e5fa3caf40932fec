/** The lines from `start` up to `end`, counted from 0. */
interface Span {
  start: number;
  end: number;
}

/** One "@@" part of a unified diff. */
export interface Hunk {
  unified: string;
  before: Span;
  after: Span;
  added: number;
  removed: number;
}

const header = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** A header names an empty span by the line before it. */
function spanOf(first = '0', length = '1'): Span {
  const start = length === '0' ? Number(first) : Number(first) - 1;
  return { start, end: start + Number(length) };
}

/** Only a newline ends a line: a stray CR is content. */
const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export function splitHunks(unified: string): Hunk[] {
  const hunks: Hunk[] = [];
  for (const line of linesOf(unified)) {
    const at = header.exec(line);
    if (at) {
      const [before, after] = [spanOf(at[1], at[2]), spanOf(at[3], at[4])];
      hunks.push({ unified: '', before, after, added: 0, removed: 0 });
    }
    const hunk = hunks.at(-1);
    if (!hunk) continue;
    hunk.unified += line;
    if (line.startsWith('+')) hunk.added++;
    if (line.startsWith('-')) hunk.removed++;
  }
  return hunks;
}

/** The proposed text, with the original's lines in place of some of its hunks. */
export function withoutHunks(before: string, after: string, hunks: Hunk[]): string {
  const [original, proposed] = [linesOf(before), linesOf(after)];
  let [text, reached] = ['', 0];
  for (const hunk of hunks) {
    text += proposed.slice(reached, hunk.after.start).join('');
    text += original.slice(hunk.before.start, hunk.before.end).join('');
    reached = hunk.after.end;
  }
  return text + proposed.slice(reached).join('');
}
