import type { SessionHit, SessionInfo } from '$lib/backend';
import { count } from '$lib/format';

/** A line of the list. `depth` counts the sessions above it that it was forked from. */
export interface SessionRow {
  info: SessionInfo & Partial<Pick<SessionHit, 'eventId' | 'snippet'>>;
  depth: number;
}

/** Puts forks under their origins. A family ranks as its best member does: pinned first, then as in `all`. */
export function forkTree(all: SessionInfo[]): SessionRow[] {
  const byId = new Map(all.map((info) => [info.id, info]));
  const children = new Map<SessionInfo | undefined, SessionInfo[]>();
  const placed = new Set<SessionInfo>();
  for (const first of [...all.filter(({ pinned }) => pinned), ...all]) {
    for (let info: SessionInfo | undefined = first; info && !placed.has(info);) {
      const origin = byId.get(info.forkedFrom ?? '');
      placed.add(info);
      if (!children.get(origin)?.push(info)) children.set(origin, [info]);
      info = origin;
    }
  }
  const below = (origin: SessionInfo | undefined, depth: number): SessionRow[] =>
    (children.get(origin) ?? []).flatMap((info) => [{ info, depth }, ...below(info, depth + 1)]);
  return below(undefined, 0);
}

const stateWords = { idle: '', running: 'Working', needs_you: 'Needs you', failed: 'Failed' };

/** '' for an idle session. */
export function stateOf({ state, elsewhere }: SessionInfo): string {
  return elsewhere ? `${stateWords[state]} elsewhere` : stateWords[state];
}

export function titleOf({ title }: SessionInfo): string {
  return title || 'Untitled';
}

/** What tells a fork from its origin, whose title it has. */
export function extentOf({ forkStep, steps }: SessionInfo): string {
  return forkStep ? `fork from step ${forkStep}` : count(steps, 'step');
}

/** The time today, the day this year, and else the date. */
export function formatWhen(time: string, now = new Date()): string {
  const then = new Date(time);
  if (then.toDateString() === now.toDateString())
    return then.toLocaleTimeString('en-US', { timeStyle: 'short' });
  const year = then.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return then.toLocaleDateString('en-US', { month: 'short', day: 'numeric', year });
}
