import { untrack } from 'svelte';
import { on } from 'svelte/events';
import { backend, onPush } from '$lib/backend';

const pollMs = 1500;
/** A process that dies changes no file, so what is running is also read again after this many polls. */
const pollsPerCheck = 4;
const changesKnowledge = /^(run_|child_|step_|task_|execution_|command_ran)/;

/** Calls `refresh` now, and whenever the project's knowledge may have changed, while the calling component lives. */
export function followKnowledge(refresh: () => unknown, isRunning = () => false): void {
  let stamp = '';
  let polls = 0;

  async function poll(): Promise<void> {
    if (document.hidden) return;
    // The view reports a backend that is down when it is next read.
    const now = await backend.tasks.Stamp().catch(() => stamp);
    if (now !== stamp || (++polls % pollsPerCheck === 0 && isRunning())) refresh();
    stamp = now;
  }

  $effect(() => {
    untrack(refresh);
    const timer = setInterval(() => void poll(), pollMs);
    const stops = [
      () => clearInterval(timer),
      on(window, 'focus', refresh),
      onPush('files', refresh),
      onPush('resync', refresh),
      onPush('event', ({ event }) => event && changesKnowledge.test(event.type) && refresh()),
    ];
    return () => stops.forEach((stop) => stop());
  });
}
