import { diff } from '@codemirror/merge';

export type MarkKind = 'added' | 'modified' | 'deleted';

/** Lines count from 1. A deletion marks the line that follows it, which may be one past the last. */
export interface LineMark {
  line: number;
  kind: MarkKind;
}

const limits = { scanLimit: 5000, timeout: 50 };
// A line's stand-in stays below the surrogates, which the diff would keep in pairs.
const standIns = 0xd000;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Compares whole lines, as git does, by giving each distinct line one character. */
export function lineMarks(baseline: string, text: string): LineMark[] {
  const [before, after] = [linesOf(baseline), linesOf(text)];
  let head = 0;
  while (head < before.length && before[head] === after[head]) head++;
  let tail = 0;
  const room = Math.min(before.length, after.length) - head;
  while (tail < room && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const codes = new Map<string, string>();
  const encode = (lines: string[]): string =>
    lines
      .slice(head, lines.length - tail)
      .map((line) => {
        if (!codes.has(line)) codes.set(line, String.fromCharCode(codes.size % standIns));
        return codes.get(line);
      })
      .join('');

  return diff(encode(before), encode(after), limits).flatMap(({ fromA, toA, fromB, toB }): LineMark[] => {
    const first = head + fromB + 1;
    if (fromB === toB) return [{ line: first, kind: 'deleted' }];
    const kind = fromA === toA ? 'added' : 'modified';
    return Array.from({ length: toB - fromB }, (_, index) => ({ line: first + index, kind }));
  });
}
