import { expect, test } from 'vitest';
import { ancestorsOf, coveredBy } from './paths';

test('ancestors run from the root down', () => {
  expect(ancestorsOf('a/b/c.go')).toEqual(['.', 'a', 'a/b']);
  expect(ancestorsOf('.')).toEqual([]);
});

test('a folder covers what is in it, and no sibling with the same prefix', () => {
  const paths = ['src', 'src/a/b.go', 'src2/b.go', 'src.go'];
  expect(paths.filter(coveredBy(['src']))).toEqual(['src', 'src/a/b.go']);
  expect(paths.filter(coveredBy(['.']))).toEqual(paths);
});
