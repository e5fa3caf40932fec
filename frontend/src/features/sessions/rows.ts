import type { SessionHit, SessionInfo } from '$lib/backend';
import { language, t } from '$lib/i18n';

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

const stateWords = { idle: '', running: t('Working'), needs_you: t('Needs you'), failed: t('Failed') };

/** '' for an idle session. */
export function stateOf({ state, elsewhere }: SessionInfo): string {
  return elsewhere ? t('{state} elsewhere', { state: stateWords[state] }) : stateWords[state];
}

export function titleOf({ title }: SessionInfo): string {
  return title || t('Untitled');
}

/** What tells a fork from its origin, whose title it has. */
export function extentOf({ forkStep, steps }: SessionInfo): string {
  return forkStep
    ? t('fork from step {step}', { step: forkStep })
    : t('{n, plural, one {# step} other {# steps}}', { n: steps });
}

/** The time today, the day this year, and else the date. */
export function formatWhen(time: string, now = new Date()): string {
  const then = new Date(time);
  if (then.toDateString() === now.toDateString())
    return then.toLocaleTimeString(language, { timeStyle: 'short' });
  const year = then.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return then.toLocaleDateString(language, { month: 'short', day: 'numeric', year });
}
