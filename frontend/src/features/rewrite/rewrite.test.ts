import { expect, test } from 'vitest';
import { applied, hunksBetween, rebased } from './hunks';
import { replacementIn } from './reply';

test.each([
  ['tags', 'Sure.\r\n<replacement>\r\n\tb\r\n</replacement>\r\nDone.', '\ta', '\tb'],
  ['a fence with chatter', 'Here you go:\n```go\n\tb\n```\nIt is better.\n```\nc\n```', '\ta', '\tb'],
  ['a fence in tags', '<replacement>\n```go\nb\n```\n</replacement>', 'a', 'b'],
  ['bare chatter', 'Here is the code:\n\nb', 'a', 'b'],
  ['Markdown’s own fence', '<replacement>\n```sh\nb\n```\n</replacement>', '```sh\na\n```', '```sh\nb\n```'],
  ['a wrapped one', '````md\n```sh\nb\n```\n````', '```sh\na\n```', '```sh\nb\n```'],
  ['code flush left', 'if a {\n\tb\n\n}', '\tb', '\tif a {\n\t\tb\n\n\t}'],
  ['a block flush left', 'if a:\n    b', '    b', '    if a:\n        b'],
  ['a first line flush left', 'if b {\n\t\tc\n\t}', '\tif a {\n\t\tc\n\t}', '\tif b {\n\t\tc\n\t}'],
  ['blank ends', 'b', '\na\n', '\nb\n'],
])('a reply with %s gives the lines alone', (_, reply, original, want) => {
  expect(replacementIn(reply, original.split('\n'))).toEqual({ lines: want.split('\n'), whole: true });
});

test.each(['<replacement>\nb', '```go\nb'])('%j has broken off', (reply) => {
  expect(replacementIn(reply, ['a'])).toEqual({ lines: ['b'], whole: false });
});

test('a rewrite goes around the user’s edits, and never over them', () => {
  const original = [...'abcde'];
  const hunks = hunksBetween(original, [...'abcXYe']);
  const merged = (current: string): string | undefined => {
    const moved = rebased(hunks, original, [...current]);
    return moved && applied(moved, [...current]).join('');
  };
  expect(['abcde', '12bcde3', 'ade', 'abc1e', 'abce'].map(merged)).toEqual([
    'abcXYe',
    '12bcXYe3',
    'aXYe',
    undefined,
    undefined,
  ]);
});
