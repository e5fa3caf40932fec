import { expect, it } from 'vitest';
import { ceilingOf, layOut, segmentsOf } from './chart';
import { outline } from './zones';

const stepsOf = (length) =>
  Array.from({ length }, (_, index) => ({ number: index + 1, size: { tokens: 100 } }));

it('gives each step of a short session a bar', () => {
  expect(layOut(stepsOf(3), 600)).toMatchObject({ bars: { length: 3 }, perBar: 1, slot: 28 });
  expect(layOut([], 0).bars).toEqual([]);
});

it('fits 10,000 steps into the width, and loses no peak and no mark', () => {
  const steps = stepsOf(10_000);
  steps[5010].size.tokens = 900;
  Object.assign(steps[5020], { miss: { kind: 'expired' } });
  Object.assign(steps[5030], { milestone: 'Done' });
  const { bars, perBar, slot } = layOut(steps, 600);
  expect([bars.length, perBar, slot]).toEqual([200, 50, 3]);
  expect(bars[100]).toEqual({ tallest: steps[5010], target: steps[5020], marks: ['miss', 'milestone'] });
});

it('reaches up to the window only when that is near', () => {
  expect([ceilingOf(90, 160), ceilingOf(10, 160), ceilingOf(170, 160), ceilingOf(10, 0)]).toEqual([
    160, 10, 170, 10,
  ]);
});

it('counts the cached part from the start of the request', () => {
  expect(segmentsOf({ size: { prefix: 10, history: 20, tail: 5 }, cachedTokens: 18 })).toEqual([
    { zone: 'prefix', cached: true, from: 0, to: 10 },
    { zone: 'history', cached: true, from: 10, to: 18 },
    { zone: 'history', cached: false, from: 18, to: 30 },
    { zone: 'tail', cached: false, from: 30, to: 35 },
  ]);
});

it('keeps a block’s key when those before it go, and gives no key twice', () => {
  const keysOf = (...ids) =>
    outline(
      [{ name: 'history', blocks: ids.map((eventId) => ({ kind: 'message', eventId })) }],
      () => false,
    ).map(({ key }) => key);
  expect(new Set(keysOf(1, 2, 2, 0, 0)).size).toBe(6);
  expect(keysOf(2).at(-1)).toBe(keysOf(1, 2).at(-1));
});
