import type { EventOf } from '$features/session/rows';
import { eventsOf, type Transcript } from '$features/session/transcript';
import type { Check, ContestDecided, ContestEntry, EntryEnded, Status } from '$lib/backend';

/** `interrupted` is an entry whose run ended without it, as in a crash. */
export type EntryState = Status | 'preparing' | 'working' | 'interrupted';

export interface EntryStanding extends ContestEntry {
  number: number;
  state: EntryState;
  /** When it began, while it is working. */
  since?: number;
  ended?: EntryEnded;
}

/** A best of N, as its session's events have it. */
export interface Standing {
  id: string;
  request: string;
  checks: string[];
  entries: EntryStanding[];
  running: boolean;
  decided?: ContestDecided;
}

export function latestContest(transcript: Transcript): string | undefined {
  return eventsOf(transcript, 'contest_started').at(-1)?.data.contest;
}

/** It reads what was rewound away too, since no rewind brings a discarded entry back. */
export function standingOf({ kept, runningSince }: Transcript, id: string): Standing | undefined {
  let standing: Standing | undefined;
  for (const event of kept) {
    if (!('contest' in event.data) || event.data.contest !== id) continue;
    const time = Date.parse(event.time);
    const live = runningSince !== undefined && time >= runningSince;
    if (event.type === 'contest_started') standing = opening(event, live);
    if (!standing) continue;
    standing.running = live && event.type !== 'contest_ended' && event.type !== 'contest_decided';
    if (event.type === 'contest_decided') standing.decided = event.data;
    if (event.type !== 'entry_started' && event.type !== 'entry_ended') continue;
    const entry = standing.entries[event.data.number - 1];
    if (!entry) continue;
    if (event.type === 'entry_ended') {
      [entry.state, entry.ended, entry.since] = [event.data.result.status, event.data, undefined];
    } else {
      [entry.state, entry.ended] = [live ? 'working' : 'interrupted', undefined];
      entry.since = live ? time : undefined;
    }
  }
  return standing;
}

function opening({ data }: EventOf<'contest_started'>, live: boolean): Standing {
  const state = live ? 'preparing' : 'interrupted';
  const entries = data.entries.map((entry, index): EntryStanding => ({ ...entry, number: index + 1, state }));
  return { id: data.contest, request: data.request, checks: data.checks ?? [], entries, running: live };
}

export function mayKeep({ ended }: EntryStanding): boolean {
  return ended !== undefined && (ended.files > 0 || ended.result.status === 'done');
}

export function passed(checks: Check[]): number {
  return checks.filter(({ outcome }) => outcome === 'ok').length;
}

/** A smaller lead may not show in the rounded figures. */
const clearLead = 0.9;

/** The number of the finished entry that has clearly the least of a figure. */
export function lowest(
  entries: EntryStanding[],
  figure: (ended: EntryEnded) => number | undefined,
): number | undefined {
  const ranked = entries
    .flatMap(({ number, state, ended }) => {
      const value = state === 'done' && ended ? figure(ended) : undefined;
      return value === undefined ? [] : [{ number, value }];
    })
    .sort((a, b) => a.value - b.value);
  const [first, second] = ranked;
  return first && second && first.value < second.value * clearLead ? first.number : undefined;
}
