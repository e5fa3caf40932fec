import { undo } from '@codemirror/commands';
import { expect, test } from 'vitest';
import { TextBuffer } from './buffer.svelte';

test('the cursor stays with its line when text changes above and below it', () => {
  const buffer = new TextBuffer('notes', 'one\ntwo\nthree\n');
  buffer.edit({ selection: { anchor: 'one\ntw'.length } });
  buffer.replace('zero\none\ntwo\nthree\nfour\n');
  expect(buffer.cursor).toEqual({ line: 3, column: 3 });
});

test('a replacement gives exactly the new text, and one undo takes it back', () => {
  const pieces = ['a', 'b ', '\n', '\r', '\t', '好', '😀', '😁'];
  let seed = 7;
  const next = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  const text = () => Array.from({ length: next(40) }, () => pieces[next(pieces.length)]).join('');

  for (let round = 0; round < 200; round++) {
    const [before, after] = [text(), text()];
    const buffer = new TextBuffer('notes', before);
    buffer.replace(after);
    expect(buffer.text.toString()).toBe(after);
    let undone = buffer.state;
    undo({ state: buffer.state, dispatch: ({ state }) => (undone = state) });
    expect(undone.doc.toString()).toBe(before);
  }
});

test('a line past the end means the last line', () => {
  const buffer = new TextBuffer('notes', 'one\ntwo');
  buffer.goTo(99);
  expect(buffer.cursor).toEqual({ line: 2, column: 1 });
});

test('twins share their text and its history, but not the cursor', () => {
  const left = new TextBuffer('notes', 'one');
  const right = left.twin('notes');
  const undoIn = (buffer: TextBuffer) =>
    undo({ state: buffer.state, dispatch: (transaction) => buffer.edit(transaction) });
  right.goTo(1, 4);
  left.replace('zero\none');
  expect([left.cursor.line, right.cursor]).toEqual([1, { line: 2, column: 4 }]);

  right.takeHistory(left);
  right.replace('zero\none!');
  left.takeHistory(right);
  undoIn(left);
  expect(right.text.toString()).toBe('zero\none');
  right.takeHistory(left);
  undoIn(right);
  expect(left.text.toString()).toBe('one');

  right.leaveTwins();
  left.replace('alone');
  expect(right.text.toString()).toBe('one');
});
