import { type ChildRun, spanOf, workingChildren } from '$features/session/children';
import type { Feed } from '$features/session/feed.svelte';
import { secondsSince } from '$features/timeline/clock';
import { formatCost, formatDuration, formatSeconds } from '$lib/format';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { actionOf, type ChildState } from './words';

export interface Progress {
  state: ChildState;
  /** Whether it has not ended. */
  live: boolean;
  /** What it is doing, or how its summary begins. */
  detail: string;
}

const longestDetail = 200;

/** How a run stands, by its parent's log and by its own if that is followed. */
export function progressOf(parent: Feed, run: ChildRun): Progress {
  const { ended } = run;
  if (ended) {
    const detail = ended.problem ? said(ended.problem.cause) : ended.text.slice(0, longestDetail);
    return { state: ended.status, live: false, detail: detail.replace(/^[#>\s]+|\*\*|`/gm, '') };
  }
  if (!workingChildren(parent.transcript).some(({ key }) => key === run.key))
    return { state: 'cancelled', live: false, detail: '' };
  const child = parent.family.get(run.child);
  if (!child || !spanOf(child.transcript, run)?.from.workingSince)
    return { state: 'waiting', live: true, detail: '' };
  const detail = actionOf(child).slice(0, longestDetail);
  return { state: child.asks.length > 0 ? 'asking' : 'working', live: true, detail };
}

/** "3 steps · 4.2s · $0.02", with as much of that as is known. */
export function figuresOf(parent: Feed, run: ChildRun, live: boolean): string {
  const { ended } = run;
  const child = live ? parent.family.get(run.child) : undefined;
  const span = child && spanOf(child.transcript, run);
  const since = span?.from.workingSince;
  const steps = ended?.steps ?? (span ? child.transcript.step - span.from.step : 0);
  const cost = ended ? (ended.cost ?? ended.usage.cost) : (child?.costOf(run) ?? 0);
  return [
    steps > 0 && t('{n, plural, one {# step} other {# steps}}', { n: steps }),
    ended
      ? ended.durationMs > 0 && formatDuration(ended.durationMs)
      : since && formatSeconds(secondsSince(since)),
    cost > 0 && formatCost(cost),
  ]
    .filter(Boolean)
    .join(' · ');
}
