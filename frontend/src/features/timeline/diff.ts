import type { LanguageSupport } from '@codemirror/language';
import { said } from '$lib/i18n/said';
import { highlight, type Span } from '$lib/markdown/highlight';

export interface DiffLine {
  /** A gap stands for the unchanged lines between two hunks; a remark is the "No newline" line. */
  kind: 'kept' | 'added' | 'removed' | 'gap' | 'remark';
  /** Its number in the old file if it was removed, otherwise in the new one. */
  number?: number;
  text: string;
}

export function parseDiff(unified: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let [before, after] = [0, 0];
  for (const line of unified.split(/\r?\n/)) {
    const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
    const text = line.slice(1);
    if (hunk) {
      [before, after] = [Number(hunk[1]), Number(hunk[2])];
      if (lines.length > 0) lines.push({ kind: 'gap', text: '' });
    } else if (line.startsWith('+')) lines.push({ kind: 'added', number: after++, text });
    else if (line.startsWith('-')) lines.push({ kind: 'removed', number: before++, text });
    else if (line.startsWith(' ')) {
      lines.push({ kind: 'kept', number: after++, text });
      before++;
    } else if (line) lines.push({ kind: 'remark', text: said(line.replace(/^\\ /, '')) });
  }
  return lines;
}

/** Returns the spans of each line. The old and the new text are parsed apart, since only then is each valid code. */
export function highlightDiff(lines: DiffLine[], support: LanguageSupport | undefined): Span[][] {
  const side = (changed: DiffLine['kind']): Span[][] =>
    highlight(
      lines.map(({ kind, text }) => (kind === 'kept' || kind === changed ? text : '')).join('\n'),
      support,
    );
  const [before, after] = [side('removed'), side('added')];
  return lines.map(({ kind, text }, index) =>
    kind === 'remark'
      ? [{ text, classes: 'text-muted italic' }]
      : ((kind === 'removed' ? before : after)[index] ?? []),
  );
}
