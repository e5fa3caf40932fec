import { expect, test } from 'vitest';
import { choicesOf } from './choices';

const model = (id: string, images = false) => ({
  id,
  name: id,
  contextWindow: 0,
  inputPrice: 0,
  outputPrice: 0,
  images,
});
const sources = [
  { profile: { name: 'default', model: 'big' }, models: [model('big-2', true), model('big')] },
  { profile: { name: 'home', model: 'unlisted' }, models: [model('big-2')] },
];
const names = (search: string) =>
  choicesOf(sources, search).map(({ name, typed }) => (typed ? `(${name})` : name));

test('each profile’s own model comes first, listed or not', () => {
  expect(names('')).toEqual(['big@default', 'unlisted@home', 'big-2@default', 'big-2@home']);
  expect(choicesOf(sources, '', 'typed@default')[0]?.name).toBe('typed@default');
});

test('a search takes profiles and abilities', () => {
  expect(names('BIG home')).toEqual(['big-2@home']);
  expect(names('big images')).toEqual(['big-2@default']);
});

test('any id can be typed, for one profile or for each', () => {
  expect(names('big-2')).toEqual(['big-2@default', 'big-2@home']);
  expect(names(' new@1 ')).toEqual(['(new@1@default)', '(new@1@home)']);
  expect(names('new@home')).toEqual(['(new@home)']);
  expect(names('@home')).toEqual(['unlisted@home', 'big-2@home']);
});
