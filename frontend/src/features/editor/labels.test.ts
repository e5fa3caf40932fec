import { expect, test } from 'vitest';
import { distinguishingFolder } from './labels';

test.each([
  [
    ['a/x.go', 'a/y.go'],
    ['', ''],
  ],
  [
    ['src/cart/x.go', 'src/tax/x.go'],
    ['cart', 'tax'],
  ],
  [
    ['a/lib/x.go', 'b/lib/x.go'],
    ['a/lib', 'b/lib'],
  ],
  [
    ['x.go', 'lib/x.go', 'a/lib/x.go'],
    ['./', './lib', 'a/lib'],
  ],
  [
    ['lib/x.go', 'mylib/x.go'],
    ['lib', 'mylib'],
  ],
  [
    ['x.go', '/home/worktrees/5c6407add5d9/a/x.go', 'C:/worktrees/5c6407add5d9/b/x.go'],
    ['', 'a', 'b'],
  ],
])('%j are told apart as %j', (open, folders) => {
  expect(open.map((path) => distinguishingFolder(path, open))).toEqual(folders);
});
