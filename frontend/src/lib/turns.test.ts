import { expect, test } from 'vitest';
import { coalesced, queue } from './turns';

test('a queue goes on, in order, after a job fails', async () => {
  const enqueue = queue();
  const done: string[] = [];
  const failed = enqueue(async () => {
    await Promise.resolve();
    done.push('first');
    throw new Error('refused');
  });
  await enqueue(async () => done.push('second'));
  await expect(failed).rejects.toThrow('refused');
  expect(done).toEqual(['first', 'second']);
});

test('calls made during a run share one more run', async () => {
  let runs = 0;
  let during: Promise<void>[] = [];
  const reload = coalesced(async () => {
    if (++runs === 1) during = [reload(), reload(), reload()];
  });
  await reload();
  await Promise.all(during);
  expect(runs).toBe(2);
});
