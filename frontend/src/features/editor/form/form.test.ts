import { ChangeSet, Text, type ChangeSpec } from '@codemirror/state';
import { expect, test } from 'vitest';
import { convertedIndents, detectIndentation, indentationOf } from './indentation';
import { tidying } from './tidy';

function after(text: string, changes: (doc: Text) => ChangeSpec): string {
  const doc = Text.of(text.split('\n'));
  return ChangeSet.of(changes(doc), doc.length).apply(doc).toString();
}

test.each([
  ['/**\n * A\n * B\n */\nif (a) {\n    b;\n}\n', { tabs: false, size: 4 }],
  ['call(a,\n     b)\nif a:\n  if b:\n    c\n  d\ne\n', { tabs: false, size: 2 }],
  ['a {\n\tb {\n\t\tc\n\t}\n}\n', { tabs: true }],
  ['one\n    \ntwo\n', {}],
])('the indentation of %j is detected', (text, expected) => {
  expect(detectIndentation(text)).toEqual(expected);
});

test('.editorconfig goes before the text, and the text before the language', () => {
  const spaces = { tabs: false, size: 2 };
  const style = { indentStyle: 'tab', indentSize: 0, tabWidth: 8 };
  expect(indentationOf('a.js', spaces, style, 4)).toEqual({ tabs: true, size: 8, tabWidth: 8 });
  expect(indentationOf('a.go', spaces, undefined, 4)).toMatchObject(spaces);
  expect(indentationOf('src/Makefile', {}, undefined, 4).tabs).toBe(true);
  expect(indentationOf('a.py', {}, undefined, 3)).toMatchObject({ tabs: false, size: 3 });
});

test('indentation is converted, and alignment kept', () => {
  expect(after('a\n     b  c\n', (doc) => convertedIndents(doc, 2, true))).toBe('a\n\t\t b  c\n');
  expect(after('\t\t b\tc', (doc) => convertedIndents(doc, 2, false))).toBe('     b\tc');
});

test.each([
  ['a \t\nb ', 'a\nb\n'],
  ['a\n  ', 'a\n'],
  ['a\n\n', 'a\n\n'],
  ['', ''],
])('%j is tidied to %j', (text, expected) => {
  expect(after(text, (doc) => tidying(doc, { trimSpaces: true, finalNewline: true }))).toBe(expected);
  expect(after(text, (doc) => tidying(doc, { trimSpaces: false, finalNewline: false }))).toBe(text);
});
