import type { Text } from '@codemirror/state';
import type { CodePosition, CodeRange } from '$lib/backend';

export function positionAt(text: Text, offset: number): CodePosition {
  const { number, from } = text.lineAt(offset);
  return { line: number, column: offset - from + 1 };
}

/** A position past the end of its line, or of the text, means that end. */
export function offsetOf(text: Text, { line, column }: CodePosition): number {
  if (line > text.lines) return text.length;
  const { from, to } = text.line(line);
  return Math.min(from + column - 1, to);
}

export function spanOf(text: Text, { start, end }: CodeRange): { from: number; to: number } {
  const from = offsetOf(text, start);
  return { from, to: Math.max(offsetOf(text, end), from) };
}

type Spot = CodePosition & { path: string };

function compare(a: Spot, b: Spot): number {
  return Number(a.path > b.path) - Number(a.path < b.path) || a.line - b.line || a.column - b.column;
}

/** The next or the previous of some places, through all files and round at the ends. */
export function neighbour<Place extends Spot>(places: Place[], here: Spot, by: 1 | -1): Place | undefined {
  const ordered = places.toSorted((a, b) => compare(a, b) * by);
  return ordered.find((place) => compare(place, here) * by > 0) ?? ordered[0];
}
