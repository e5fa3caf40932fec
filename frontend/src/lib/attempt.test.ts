import { expect, test } from 'vitest';
import { Attempt } from './attempt.svelte';

test('a failure shows its message', async () => {
  const attempt = new Attempt();
  await attempt.run(() => Promise.reject(new Error('No such folder.')));
  expect([attempt.busy, attempt.succeeded, attempt.problem]).toEqual([false, false, 'No such folder.']);
});

test('a slow try does not overwrite the outcome of a later one', async () => {
  const attempt = new Attempt();
  let fail = (reason: Error): unknown => reason;
  const slow = attempt.run(() => new Promise((_, reject) => (fail = reject)));
  expect(await attempt.run(async () => 'fresh')).toBe('fresh');
  fail(new Error('stale'));
  expect(await slow).toBeUndefined();
  expect([attempt.succeeded, attempt.problem]).toEqual([true, '']);
});
