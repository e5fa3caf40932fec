import { EditorState, Text } from '@codemirror/state';
import { expect, test } from 'vitest';
import { languageExtension } from './extension';
import { neighbour, offsetOf, positionAt } from './positions';
import { insertSnippet } from './snippets';

test('columns are UTF-16 units, and a stale position stays within the text', () => {
  const text = Text.of(['a', '😀价 x']);
  expect(positionAt(text, text.length - 1)).toEqual({ line: 2, column: 5 });
  expect(offsetOf(text, { line: 2, column: 5 })).toBe(text.length - 1);
  expect(offsetOf(text, { line: 1, column: 9 })).toBe(1);
  expect(offsetOf(text, { line: 7, column: 1 })).toBe(text.length);
});

test('stepping goes through the files and round at the ends', () => {
  const at = (path: string, line: number) => ({ path, line, column: 1 });
  const places = [at('b', 2), at('a', 9), at('a', 3)];
  expect(neighbour(places, at('a', 3), 1)).toEqual(at('a', 9));
  expect(neighbour(places, at('a', 9), 1)).toEqual(at('b', 2));
  expect(neighbour(places, at('b', 2), 1)).toEqual(at('a', 3));
  expect(neighbour(places, at('a', 3), -1)).toEqual(at('b', 2));
  expect(neighbour([], at('a', 1), 1)).toBeUndefined();
});

test.each([
  ['Total(${1:})', 'Total(|)'],
  ['Item{$0\\}', 'Item{|}'],
  ['f(${1:a interface{\\}}, $2)', 'f(|a interface{}, )'],
  ['${1|let,const|} x', '|let x'],
  ['${1:a ${2:b}} c', '|a b c'],
  ['`\\${x\\} #{y}`$0', '`${x} #{y}`|'],
])('the snippet %s types %s', (written, typed) => {
  let state = EditorState.create();
  insertSnippet(
    { state, dispatch: (made) => (state = made.state) },
    written,
    { label: '' },
    { from: 0, to: 0 },
  );
  const { from } = state.selection.main;
  expect(`${state.sliceDoc(0, from)}|${state.sliceDoc(from)}`).toBe(typed);
});

test('a server adds no phrases to an editor, whose view would start afresh and forget the line to scroll to', () => {
  const state = EditorState.create({ extensions: languageExtension('cart.go') });
  expect(state.facet(EditorState.phrases)).toEqual([]);
});
