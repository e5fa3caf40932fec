import { Text } from '@codemirror/state';
import { expect, it } from 'vitest';
import { authorOf } from './authors';

const textOf = (words) => Text.of(words.split(' '));
const authors = { saved: textOf('one two three four'), spans: [{ start: 2, end: 3, step: 7 }] };

it.each([
  ['one two three four', [undefined, 7, 7, undefined]],
  ['mine one two three four', ['unsaved', undefined, 7, 7, undefined]],
  ['one two mine three four', [undefined, 7, 'unsaved', 7, undefined]],
  ['one two! three four', [undefined, 'unsaved', 7, undefined]],
  ['three four', [7, undefined]],
  ['one three four', [undefined, 7, undefined]],
])('finds the authors of “%s” through unsaved edits', (words, expected) => {
  const now = textOf(words);
  const found = expected.map((_, index) => authorOf(authors, now, index + 1));
  expect(found.map((author) => author?.step ?? author)).toEqual(expected);
});
