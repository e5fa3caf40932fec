import { expect, test } from 'vitest';
import { emptyTranscript } from '$features/session/transcript';
import type { SessionEvent } from '$lib/backend';
import { lowest, standingOf } from './standing';

const at = (time: number, type: SessionEvent['type'], data: object) =>
  ({ time: new Date(time).toISOString(), type, data: { contest: 'c', ...data } }) as SessionEvent;

const ending = (time: number, number: number, status: string, cost: number) =>
  at(time, 'entry_ended', { number, result: { status, cost } });

const begun = [
  at(1, 'contest_started', { entries: [{}, {}, {}] }),
  at(2, 'entry_started', { number: 1 }),
  at(3, 'entry_started', { number: 2 }),
  ending(4, 1, 'done', 0.5),
];

function states(kept: SessionEvent[], runningSince?: number) {
  const standing = standingOf({ ...emptyTranscript(), kept, runningSince }, 'c');
  return [standing?.running, ...(standing?.entries.map(({ state }) => state) ?? [])];
}

test('entries that a crash left open do not seem to work, also during a later run', () => {
  expect(states(begun, 1)).toEqual([true, 'done', 'working', 'preparing']);
  expect(states(begun)).toEqual([false, 'done', 'interrupted', 'interrupted']);
  expect(states(begun, 9)).toEqual([false, 'done', 'interrupted', 'interrupted']);
  const resumed = [...begun, at(9, 'entry_started', { number: 2 })];
  expect(states(resumed, 9)).toEqual([true, 'done', 'working', 'interrupted']);
});

test('only an entry that finished can be the cheapest, and none is in a near tie', () => {
  const cheapest = (...more: SessionEvent[]) => {
    const standing = standingOf({ ...emptyTranscript(), kept: [...begun, ...more] }, 'c');
    return lowest(standing?.entries ?? [], ({ result }) => result.cost);
  };
  expect(cheapest(ending(5, 2, 'error', 0), ending(6, 3, 'done', 0.2))).toBe(3);
  expect(cheapest(ending(5, 2, 'done', 0.49))).toBeUndefined();
});
