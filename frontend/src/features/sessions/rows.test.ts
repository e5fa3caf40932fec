import { expect, test } from 'vitest';
import type { SessionInfo } from '$lib/backend';
import { forkTree, formatWhen } from './rows';

test('forks lie under their origins, and a family ranks as its best member', () => {
  const all = [
    { id: 'grandchild', forkedFrom: 'child' },
    { id: 'orphan', forkedFrom: 'deleted' },
    { id: 'sibling', forkedFrom: 'root' },
    { id: 'child', forkedFrom: 'root' },
    { id: 'root' },
    { id: 'old', pinned: true },
  ] as SessionInfo[];
  expect(forkTree(all).map(({ info, depth }) => `${depth} ${info.id}`)).toEqual([
    '0 old',
    '0 root',
    '1 child',
    '2 grandchild',
    '1 sibling',
    '0 orphan',
  ]);
});

test('a time is as short as it can be', () => {
  const now = new Date(2030, 4, 9, 18);
  expect(formatWhen(new Date(2030, 4, 9, 9, 5).toISOString(), now)).toMatch(/^9:05\sAM$/);
  expect(formatWhen(new Date(2030, 0, 2).toISOString(), now)).toBe('Jan 2');
  expect(formatWhen(new Date(2029, 0, 2).toISOString(), now)).toBe('Jan 2, 2029');
});
