import { expect, test } from 'vitest';
import { lineMarks } from './lineMarks';

const marks = (before: string, after: string): string =>
  lineMarks(before, after)
    .map(({ line, kind }) => `${line} ${kind}`)
    .join(', ');

test.each([
  ['a\nb\n', 'a\nb\n', ''],
  ['a\nb\n', 'a\nnew\nb\n', '2 added'],
  ['a\nb\nc\n', 'A\nb\nC\n', '1 modified, 3 modified'],
  ['a\nb\nc\n', 'a\nc\n', '2 deleted'],
  ['a\nb\n', 'a\n', '2 deleted'],
  ['a\na\n', 'a\na\na\n', '3 added'],
  ['a', 'a\n', '1 modified'],
  ['', 'a\nb', '1 added, 2 added'],
])('%j to %j marks %j', (before, after, expected) => expect(marks(before, after)).toBe(expected));
