import { expect, test } from 'vitest';
import { baseName } from '$lib/paths';
import { moveFor, TypeAhead } from './keyboard';
import { flatten, staleFolders } from './rows';

const listing = (...paths: string[]) => ({
  problem: '',
  entries: paths.map((path) => ({
    path,
    name: baseName(path),
    isDir: !path.includes('.'),
    ignored: false,
    symlink: false,
  })),
});
const listings = new Map([
  ['.', listing('docs', 'src', 'main.go')],
  ['docs', listing('docs/guide.md')],
  ['src', listing('src/cart.go', 'src/money.go')],
]);
const rows = flatten(listings, new Set(['src']));

test('only expanded folders show their entries', () => {
  expect(rows.map(({ path, level, position, siblings }) => [path, level, position, siblings])).toEqual([
    ['docs', 1, 1, 3],
    ['src', 1, 2, 3],
    ['src/cart.go', 2, 1, 2],
    ['src/money.go', 2, 2, 2],
    ['main.go', 1, 3, 3],
  ]);
});

test.each([
  ['ArrowUp', 0, 0],
  ['PageDown', 1, 4],
  ['ArrowRight', 0, 'activate'],
  ['ArrowRight', 1, 2],
  ['ArrowRight', 2, 2],
  ['ArrowLeft', 1, 'activate'],
  ['ArrowLeft', 3, 1],
  ['ArrowLeft', 4, 4],
  ['Tab', 0, undefined],
])('%s on row %d gives %s', (key, index, move) => {
  expect(moveFor(key, rows, index, 10)).toBe(move);
});

test.each([
  ['M', 100, 'money.go'],
  ['mm', 100, 'main.go'],
  ['ma', 100, 'main.go'],
  ['mon', 100, 'money.go'],
  ['mc', 100, 'money.go'],
  ['mc', 1000, 'cart.go'],
])('typing %s with pauses of %d ms goes to %s', (letters, pause, name) => {
  const typeAhead = new TypeAhead();
  let index = 0;
  for (const [count, key] of letters.split('').entries())
    index = typeAhead.find({ key, timeStamp: count * pause }, rows, index) ?? -1;
  expect(rows[index]?.name).toBe(name);
});

test.each([
  ['src/cart.go', ['src']],
  ['src', ['.', 'src', 'src/tax']],
  ['src/.gitignore', ['src', 'src/tax']],
  ['.', ['.', 'docs', 'src', 'src/tax']],
])('a change of %s lists %j again', (path, stale) => {
  expect(staleFolders(['.', 'docs', 'src', 'src/tax'], [path])).toEqual(stale);
});
