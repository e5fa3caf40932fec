export interface Position {
  line: number;
  column: number;
}

/** Splits what compilers and stack traces print: `a.go:12:3`, `a.ts(12,3)` or `a.py#L12`. */
export function splitPosition(text: string): { path: string; at?: Position } {
  const match = /(?:[:(]|#L?)(?:(\d+)(?:[:,] ?(\d*))?\)?:?)?$/.exec(text.trim());
  if (!match) return { path: text.trim() };
  const [, line, column] = match;
  const path = text.trim().slice(0, match.index);
  return line ? { path, at: { line: Number(line), column: Number(column) || 1 } } : { path };
}

/** Reads `12`, `12:3` or, counting from the end, `-1`. A line beyond the file is its nearest one. */
export function parseLine(text: string, lines: number): Position | undefined {
  const [, sign, line, column] = /^(-?)(\d+)(?:[:, ]+(\d*))?$/.exec(text.normalize('NFKC').trim()) ?? [];
  if (!line) return undefined;
  const wanted = sign ? lines + 1 - Number(line) : Number(line);
  return { line: Math.min(Math.max(wanted, 1), lines), column: Number(column) || 1 };
}

/** Cuts a text into the stretches that are marked and those that are not. */
export function stretches(text: string, marks: readonly number[]): { text: string; marked: boolean }[] {
  const parts: { text: string; marked: boolean }[] = [];
  for (let at = 0; at < text.length; at++) {
    const marked = marks.includes(at);
    const last = parts.at(-1);
    if (last?.marked === marked) last.text += text.charAt(at);
    else parts.push({ text: text.charAt(at), marked });
  }
  return parts;
}
