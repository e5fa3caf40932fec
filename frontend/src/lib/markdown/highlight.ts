import type { LanguageSupport } from '@codemirror/language';
import { classHighlighter, highlightCode } from '@lezer/highlight';

export interface Span {
  text: string;
  classes: string;
}

/** Parsing blocks the page, so longer code stays plain. */
const maxHighlighted = 40_000;

/** Returns the spans of each line of `code`. */
export function highlight(code: string, support: LanguageSupport | undefined): Span[][] {
  if (!support || code.length > maxHighlighted)
    return code.split('\n').map((text) => [{ text, classes: '' }]);
  const lines: Span[][] = [[]];
  highlightCode(
    code,
    support.language.parser.parse(code),
    classHighlighter,
    (text, classes) => lines.at(-1)?.push({ text, classes }),
    () => lines.push([]),
  );
  return lines;
}
