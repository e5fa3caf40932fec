type Job = () => Promise<void>;

/** Returns a queue that runs each job after the one before has ended, well or badly. */
export function queue(): <Result>(job: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => undefined);
    return result;
  };
}

/**
 * Wraps a reload so that runs never overlap, and calls made during one share a single further run.
 * A burst of pushes then costs two loads, and an old answer never replaces a newer one.
 */
export function coalesced(job: Job, enqueue = queue()): Job {
  let waiting: Promise<void> | undefined;
  return () =>
    (waiting ??= enqueue(() => {
      waiting = undefined;
      return job();
    }));
}
