import { expect, test } from 'vitest';
import { merge } from './merge';

const step = (id: string, title = id, paths: string[] = []) => ({ id, title, paths });
const base = [step('a'), step('b'), step('c')];

test('edits of different fields and items both survive', () => {
  const mine = [step('c'), step('a', 'mine'), step('b'), step('m')];
  const theirs = [step('a', 'a', ['x.go']), step('t'), step('c')];
  expect(merge(base, mine, theirs)).toEqual({
    value: [step('c'), step('a', 'mine', ['x.go']), step('t'), step('m')],
    overruled: [],
  });
});

test('their order holds if mine did not change', () => {
  const { value } = merge(base, [...base, step('m')], [step('c'), step('b'), step('a')]);
  expect(value.map(({ id }) => id)).toEqual(['c', 'm', 'b', 'a']);
});

test('where both changed one thing, the preferred side wins', () => {
  const edited = [step('a', 'mine'), step('b', 'mine'), step('c')];
  const cut = [step('a', 'theirs'), step('c', 'theirs')];
  expect(merge(base, edited, cut)).toEqual({
    value: [step('a', 'mine'), step('b', 'mine'), step('c', 'theirs')],
    overruled: ['theirs', undefined],
  });
  expect(merge(base, cut, edited)).toEqual({ value: cut, overruled: ['mine', step('b', 'mine')] });
});
