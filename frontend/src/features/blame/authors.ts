// Blame is about the file as it is saved. These lead from a line in the editor to that.
import { Chunk } from '@codemirror/merge';
import type { Text } from '@codemirror/state';
import type { BlameSpan } from '$lib/backend';

export const diffLimits = { scanLimit: 5000, timeout: 100 };

/** A file as it is saved, and the lines of it that the agent wrote. */
export interface Authors {
  saved: Text;
  spans: BlameSpan[];
}

/** Who wrote a line of `now`: a step, nobody known, or the user in edits that are not saved. */
export function authorOf(
  { saved, spans }: Authors,
  now: Text,
  line: number,
  edits: readonly Chunk[] = Chunk.build(saved, now, diffLimits),
): BlameSpan | 'unsaved' | undefined {
  const { from } = now.line(line);
  const edit = edits.findLast(({ fromB }) => fromB <= from);
  if (edit && from < edit.toB) return 'unsaved';
  const position = edit ? from - edit.toB + edit.toA : from;
  const { number } = saved.lineAt(Math.min(position, saved.length));
  return spans.find(({ start, end }) => start <= number && number <= end);
}
