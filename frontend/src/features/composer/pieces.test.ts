import { expect, test } from 'vitest';
import { begunAt, pieceFor, withoutPiece } from './pieces';

test('a path is quoted where it must be', () => {
  expect([
    pieceFor('src/a.go', false, ':2-3'),
    pieceFor('src', true),
    pieceFor('.', true),
    pieceFor('a "b".md', false),
  ]).toEqual(['@src/a.go:2-3', '@src/', '@./', '@"a ""b"".md"']);
});

test.each([
  ['see @ca|', { from: 4, to: 7, query: 'ca', lines: '' }],
  ['@ca|rt.go.', { from: 0, to: 8, query: 'ca', lines: '' }],
  ['看@"my no|', { from: 1, to: 8, query: 'my no', lines: '' }],
  ['@cart:10-20|', { from: 0, to: 11, query: 'cart', lines: ':10-20' }],
  ['me@exa|', undefined],
  ['@cart.go |', undefined],
  ['@"a b.go"|', undefined],
])('the mention being typed in %s', (text, want) => {
  expect(begunAt(text.replace('|', ''), text.indexOf('|'))).toEqual(want);
});

test('removing a mention leaves those that only begin like it', () => {
  expect(withoutPiece('@src @src/a.go @src.md me@src (@src)', '@src')).toBe('@src/a.go @src.md me@src ()');
  expect(withoutPiece('@"a b":2 @"a b" c', '@"a b"')).toBe('@"a b":2 c');
});
