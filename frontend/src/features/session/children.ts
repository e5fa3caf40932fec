// The part of the projection that follows sub-agents. What they do is in their own logs.
import type { ChildEnded, ChildStarted } from '$lib/backend';
import { addRow } from './context';
import type { Entry } from './entries';
import { openCalls, type RunStart, type Transcript } from './transcript';

/** One run of a sub-agent, as its parent's log tells it. Times are in milliseconds since the epoch. */
export interface ChildRun extends ChildStarted {
  key: string;
  eventId: number;
  startedAt: number;
  /** When the same child was set to work again. */
  resumedAt?: number;
  ended?: ChildEnded;
}

export function startChild(
  transcript: Transcript,
  row: Pick<Entry, 'key' | 'eventId'>,
  time: number,
  started: ChildStarted,
): void {
  const earlier = started.resumed && lastRunOf(transcript, started.child);
  if (earlier) earlier.resumedAt = time;
  const model = started.model || transcript.model;
  const run = transcript.children.push({ ...started, ...row, model, startedAt: time }) - 1;
  transcript.working.push(run);
  const call = openCalls(transcript).find(({ id, child }) => id === started.callId && child === undefined);
  if (call) call.child = run;
  else addRow(transcript, { kind: 'child', ...row, run });
}

export function endChild(transcript: Transcript, ended: ChildEnded): void {
  const run = lastRunOf(transcript, ended.child);
  if (!run) return;
  run.ended = ended;
  transcript.working = transcript.working.filter((index) => transcript.children[index]?.key !== run.key);
  transcript.cost += ended.usage.cost;
  transcript.writes++;
}

/** No child outlives its parent's run, also where a crash or a fork left its end untold. */
export function abandonChildren(transcript: Transcript): void {
  transcript.working = [];
}

export function lastRunOf({ children }: Transcript, child: string): ChildRun | undefined {
  return children.findLast((run) => run.child === child);
}

export function workingChildren({ children, working }: Transcript): ChildRun[] {
  return working.flatMap((index) => children[index] ?? []);
}

/**
 * Where a run begins in the child's own transcript, and where the next does. The child's log is written first.
 * It goes by time, which an import keeps, unlike ids.
 */
export function spanOf({ runs }: Transcript, run: ChildRun): { from: RunStart; to?: RunStart } | undefined {
  const openAt = (moment: number): RunStart | undefined => runs.findLast(({ time }) => time <= moment);
  const from = run.resumed ? openAt(run.startedAt) : runs[0];
  const next = run.resumedAt === undefined ? undefined : openAt(run.resumedAt);
  return from && { from, to: next === from ? undefined : next };
}
