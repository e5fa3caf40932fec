// Gets the code out of a model's reply.

const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? '';
const hasText = (line: string): boolean => line.trim() !== '';
const isFence = (line: string): boolean => /^\s*(`{3,}|~{3,})[^`]*$/.test(line);

/** The lines inside a fence. In a text that has fences of its own, only one around all of the reply counts. */
function unfenced(lines: string[], original: string[]): { lines: string[]; closed: boolean } {
  const [first, last] = [lines.findIndex(isFence), lines.findLastIndex(isFence)];
  const own = original.filter(isFence).length;
  const wraps = first === 0 && last === lines.length - 1 && lines.filter(isFence).length >= own + 2;
  if (first < 0 || (own > 0 && !wraps)) return { lines, closed: true };
  const next = own > 0 ? last : lines.findIndex((line, index) => index > first && isFence(line));
  return { lines: lines.slice(first + 1, next < 0 ? undefined : next), closed: next >= 0 };
}

function trimmed(lines: string[]): string[] {
  return lines.slice(Math.max(lines.findIndex(hasText), 0), lines.findLastIndex(hasText) + 1);
}

function leastIndent(lines: string[]): string {
  return (
    lines
      .filter(hasText)
      .map(indentOf)
      .sort((a, b) => a.length - b.length)[0] ?? ''
  );
}

/** Models often write code flush left, or lose the indentation of the first line alone. */
function reindented(lines: string[], original: string[]): string[] {
  const [first = '', ...rest] = lines;
  const wanted = leastIndent(original);
  if (!wanted || lines.length === 0 || leastIndent(lines) !== '') return lines;
  const endsInPlace =
    rest.length > 0 &&
    leastIndent(rest) === wanted &&
    indentOf(rest.at(-1) ?? '') === indentOf(original.at(-1) ?? '');
  const wasNested = indentOf(original[1] ?? '').length > wanted.length;
  if (endsInPlace && (wasNested || !/[:{([]\s*$/.test(first)))
    return [indentOf(original[0] ?? '') + first, ...rest];
  return lines.map((line) => (hasText(line) ? wanted + line : line));
}

/** The lines that a reply puts in the place of `original`. `whole` is false if it breaks off in the middle. */
export function replacementIn(reply: string, original: string[]): { lines: string[]; whole: boolean } {
  const [opening, closing] = ['<replacement>', '</replacement>'];
  const text = reply.replace(/\r\n/g, '\n');
  const [start, end] = [text.indexOf(opening), text.lastIndexOf(closing)];
  let lines = trimmed(
    text.slice(start < 0 ? 0 : start + opening.length, end < 0 ? undefined : end).split('\n'),
  );
  let whole = start < 0 || end > start;
  // Between the tags, a fence is the model's wrapping only if it comes first.
  if (start < 0 || isFence(lines[0] ?? '')) {
    const inner = unfenced(lines, original);
    lines = inner.lines;
    whole &&= inner.closed;
  }
  const isChatter = /^(sure|certainly|okay|here(’s|'s| is| are))\b.*:$/i.test(lines[0] ?? '');
  if (start < 0 && isChatter && !original.includes(lines[0] ?? '')) lines = lines.slice(1);
  const kept = trimmed(original);
  lines = reindented(trimmed(lines), kept);
  if (lines.length === 0 || kept.length === 0) return { lines, whole };
  // Blank lines at the selection's ends are the file's layout, which a model tends to drop.
  const [above, below] = [
    original.slice(0, original.findIndex(hasText)),
    original.slice(original.findLastIndex(hasText) + 1),
  ];
  return { lines: [...above, ...lines, ...below], whole };
}
