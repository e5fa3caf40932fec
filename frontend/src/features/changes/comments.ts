import type { Side } from './rows';

/** A remark on a line. `quote` is the line's text, by which it is found again when the file changes. */
export interface LineComment {
  id: number;
  path: string;
  side: Side;
  line: number;
  quote: string;
  text: string;
}

const maxQuoted = 300;

export function quoteOf(line: string): string {
  if (line.length <= maxQuoted) return line;
  return `${line.slice(0, maxQuoted).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Where a comment's line is now: the nearest with its text, if there is one left. */
export function lineOf({ line, quote }: LineComment, lines: string[]): number | undefined {
  for (let distance = 0; distance < Math.max(line, lines.length); distance++) {
    const found = [line - distance, line + distance].find(
      (number) => number - 1 in lines && quoteOf(lines[number - 1] ?? '') === quote,
    );
    if (found) return found;
  }
  return undefined;
}

/** The one message that carries the comments to the agent, file by file and top to bottom. */
export function messageFor(comments: LineComment[]): string {
  const sorted = comments.toSorted((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  const parts = sorted.map(({ path, side, line, quote, text }) => {
    return `${path}:${line}${side === 'old' ? ' (before your change)' : ''}\n> ${quote}\n${text}`;
  });
  // Not translated: the model reads it.
  return [`${comments.length === 1 ? 'A comment' : 'Comments'} on your changes:`, ...parts].join('\n\n');
}
