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

/** Where a comment's line is now: the nearest with its text, if there is one left. */
export function lineOf({ line, quote }: LineComment, lines: string[]): number | undefined {
  for (let distance = 0; distance < Math.max(line, lines.length); distance++) {
    const found = [line - distance, line + distance].find((number) => lines[number - 1] === quote);
    if (found) return found;
  }
  return undefined;
}

/** The one message that carries the comments to the agent, file by file and top to bottom. */
export function messageFor(comments: LineComment[]): string {
  const sorted = comments.toSorted((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  const parts = sorted.map(({ path, side, line, quote, text }) => {
    const letters = [...quote];
    const quoted = letters.slice(0, maxQuoted).join('') + (letters.length > maxQuoted ? '…' : '');
    return `${path}:${line}${side === 'old' ? ' (before your change)' : ''}\n> ${quoted}\n${text}`;
  });
  return [`${comments.length === 1 ? 'A comment' : 'Comments'} on your changes:`, ...parts].join('\n\n');
}
