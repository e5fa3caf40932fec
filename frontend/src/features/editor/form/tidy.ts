import type { ChangeSpec, Text } from '@codemirror/state';
import type { CodeStyle } from '$lib/backend';

/** The edits that .editorconfig asks for before a save. */
export function tidying(text: Text, style: Pick<CodeStyle, 'trimSpaces' | 'finalNewline'>): ChangeSpec[] {
  const changes: ChangeSpec[] = [];
  let from = 0;
  let kept = 0;
  for (const line of text.iterLines()) {
    kept = line.length;
    while (style.trimSpaces && (line[kept - 1] === ' ' || line[kept - 1] === '\t')) kept--;
    if (kept < line.length) changes.push({ from: from + kept, to: from + line.length });
    from += line.length + 1;
  }
  if (style.finalNewline && kept > 0) changes.push({ from: text.length, insert: '\n' });
  return changes;
}
