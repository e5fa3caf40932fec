import { expect, test } from 'vitest';
import { splitHunks, withoutHunks } from './hunks';

const before = 'a\nb\nc\nd\ne';
const after = 'new\na\nb\nd\nE\n';
const parts = [
  '@@ -0,0 +1 @@\n+new\n',
  '@@ -2,2 +3 @@\n b\n-c\n',
  '@@ -5 +5 @@\n-e\n\\ No newline at end of file\n+E\n',
];
const hunks = splitHunks(parts.join(''));

test('a diff splits at its headers, and nowhere else', () => {
  expect(hunks.map(({ unified }) => unified)).toEqual(parts);
  expect(hunks.map(({ added, removed }) => `+${added} -${removed}`)).toEqual(['+1 -0', '+0 -1', '+1 -1']);
  expect(splitHunks('@@ -1 +1 @@\n-x\r@@ -1 +1 @@\n+@@ -9 +9 @@\n')).toHaveLength(1);
  expect(splitHunks('')).toEqual([]);
});

test.each([
  [[], after],
  [[0], 'a\nb\nd\nE\n'],
  [[1], 'new\na\nb\nc\nd\nE\n'],
  [[2], 'new\na\nb\nd\ne'],
  [[0, 1, 2], before],
])('leaving out the hunks %j', (left: number[], want) => {
  const chosen = hunks.filter((_, index) => left.includes(index));
  expect(withoutHunks(before, after, chosen)).toBe(want);
});
