import { expect, test } from 'vitest';
import { parseLine, splitPosition } from './query';
import { Trail } from './trail';

test.each([
  ['cart.go', 'cart.go', undefined, undefined],
  ['cart.go:', 'cart.go', undefined, undefined],
  [' src/cart.go:12:3: ', 'src/cart.go', 12, 3],
  ['cart.ts(12,3)', 'cart.ts', 12, 3],
  ['cart.py#L12', 'cart.py', 12, 1],
  ['C:\\shop\\a.go:7', 'C:\\shop\\a.go', 7, 1],
  ['(shop)/page', '(shop)/page', undefined, undefined],
])('%s names %s at %s:%s', (text, path, line, column) => {
  expect(splitPosition(text)).toEqual({ path, at: line && { line, column } });
});

test.each([
  ['12:3', { line: 12, column: 3 }],
  ['１２：３', { line: 12, column: 3 }],
  ['999', { line: 50, column: 1 }],
  ['0', { line: 1, column: 1 }],
  ['-2', { line: 49, column: 1 }],
  ['twelve', undefined],
])('of 50 lines, %s is %o', (text, position) => {
  expect(parseLine(text, 50)).toEqual(position);
});

const lines = ({ places }: Trail) => places.map(({ id, line }) => `${id}${line}`).join(' ');
const at = (id: string, line: number) => ({ id, line });

test('only jumps and other files are steps', () => {
  const trail = new Trail().visit(at('a', 1)).visit(at('a', 5)).visit(at('a', 40)).visit(at('a', 90), 'edit');
  expect(lines(trail.visit(at('a', 91), 'jump').visit(at('b', 91), 'edit'))).toBe('a5 a90 a91 b91');
});

test('a jump drops the way forward, and a small move does not', () => {
  const back = new Trail().visit(at('a', 1)).visit(at('b', 1)).visit(at('c', 1)).step(-1);
  expect(lines(back.visit(at('b', 2)))).toBe('a1 b2 c1');
  expect(lines(back.visit(at('d', 1)))).toBe('a1 b1 d1');
  expect(back.withoutNeighbour(-1).neighbour(1)).toEqual(at('c', 1));
});
