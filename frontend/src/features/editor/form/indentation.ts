import { indentUnit } from '@codemirror/language';
import { countColumn, EditorState, type ChangeSpec, type Extension, type Text } from '@codemirror/state';
import detectIndent from 'detect-indent';
import type { CodeStyle } from '$lib/backend';

/** `size` is the columns of one level. */
export interface Indentation {
  tabs: boolean;
  size: number;
  tabWidth: number;
}

const sampleLength = 100_000;
const widestGuess = 8;
const needsTabs = /(\.go|\.mk|(^|\/)(go\.mod|(gnu)?makefile))$/i;

/** What the text itself says, if anything. */
export function detectIndentation(text: string): Partial<Indentation> {
  // The stars of a block comment are one column off.
  const code = text.slice(0, sampleLength).replace(/^[ \t]*( \*.*)?\n/gm, '');
  const { type, amount } = detectIndent(code);
  if (type === 'tab') return { tabs: true };
  return type && amount > 1 && amount <= widestGuess ? { tabs: false, size: amount } : {};
}

/** .editorconfig goes before the text, and the text before what is usual. */
export function indentationOf(
  path: string,
  detected: Partial<Indentation>,
  style: Pick<CodeStyle, 'indentStyle' | 'indentSize' | 'tabWidth'> | undefined,
  usualSize: number,
): Indentation {
  const tabs = style?.indentStyle ? style.indentStyle === 'tab' : (detected.tabs ?? needsTabs.test(path));
  const tabWidth = style?.tabWidth || usualSize;
  return { tabs, tabWidth, size: tabs ? tabWidth : style?.indentSize || (detected.size ?? usualSize) };
}

export function indenting({ tabs, size, tabWidth }: Indentation): Extension {
  return [indentUnit.of(tabs ? '\t' : ' '.repeat(size)), EditorState.tabSize.of(tabWidth)];
}

/** Rewrites each line's indentation with tabs or with spaces, a tab being one level. */
export function convertedIndents(text: Text, size: number, tabs: boolean): ChangeSpec[] {
  const changes: ChangeSpec[] = [];
  let from = 0;
  for (const line of text.iterLines()) {
    const old = /^[ \t]*/.exec(line)?.[0] ?? '';
    const columns = countColumn(old, size);
    const insert = tabs ? '\t'.repeat(columns / size) + ' '.repeat(columns % size) : ' '.repeat(columns);
    if (insert !== old) changes.push({ from, to: from + old.length, insert });
    from += line.length + 1;
  }
  return changes;
}
