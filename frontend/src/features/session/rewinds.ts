// The part of the projection that follows rewinds and the user's undos in a review.
import type { ChangesReviewed, Rewound } from '$lib/backend';
import { restoreContext } from './context';
import { type Entry, type FoldEntry, type RewindEntry, unfolded } from './entries';
import type { Transcript } from './transcript';

type Row = Pick<Entry, 'key' | 'eventId'>;

/** Tells whether an event is out of the conversation. A rewind that a later one took out takes nothing out itself. */
export function rewoundBy(rewinds: Pick<RewindEntry, 'eventId' | 'rewound'>[]): (eventId: number) => boolean {
  const spans: [from: number, to: number][] = [];
  let cursor = Infinity;
  for (const { eventId, rewound } of rewinds.toReversed()) {
    if (!rewound.conversation || eventId >= cursor) continue;
    spans.push([rewound.from, eventId]);
    cursor = rewound.from;
  }
  return (id) => spans.some(([from, to]) => from <= id && id < to);
}

/** A run of reads can span steps, so a rewind can cut it in two. */
function cut(entry: Entry, eventId: number): Entry[] {
  if (entry.kind !== 'calls') return [entry];
  const [first, ...others] = entry.calls.filter((call) => call.eventId >= eventId);
  if (!first || first.key === entry.calls[0].key) return [entry];
  entry.calls.splice(-others.length - 1);
  const row = { key: `calls-${first.eventId}`, eventId: first.eventId };
  return [entry, { ...entry, ...row, calls: [first, ...others] }];
}

function fold(entries: Entry[], isOut: (eventId: number) => boolean): Entry[] {
  const rows: Entry[] = [];
  let open: FoldEntry | undefined;
  for (const entry of entries) {
    const { eventId } = entry;
    if (!isOut(eventId)) {
      open = undefined;
      rows.push(entry);
    } else if (open) open.entries.push(entry);
    else rows.push((open = { kind: 'fold', key: `fold-${eventId}`, eventId, entries: [entry] }));
  }
  return rows;
}

function markUndone(rewinds: RewindEntry[]): void {
  const undone = new Set<number | undefined>();
  for (const entry of rewinds.toReversed()) {
    entry.undone = undone.has(entry.eventId);
    if (!entry.undone) undone.add(entry.rewound.undoes);
  }
}

export function applyRewind(transcript: Transcript, row: Row, rewound: Rewound): void {
  transcript.entries.push({ kind: 'rewind', ...row, rewound, undone: false });
  transcript.writes++;
  const all = unfolded(transcript.entries);
  const rewinds = all.filter((entry) => entry.kind === 'rewind');
  markUndone(rewinds);
  if (!rewound.conversation) return;
  const isOut = rewoundBy(rewinds);
  transcript.entries = fold(
    all.flatMap((entry) => cut(entry, rewound.from)),
    isOut,
  );
  transcript.folds = transcript.entries.flatMap(({ kind, key }) => (kind === 'fold' ? key : []));
  transcript.places = [];
  transcript.keptOut = transcript.kept.map(({ id }) => id).filter(isOut);
  restoreContext(transcript, isOut);
  transcript.overviewId = row.eventId;
}

/** Returns the row to add, if there is one: keeping changes nothing, and a redo marks the row of its undo. */
export function applyReview(transcript: Transcript, row: Row, reviewed: ChangesReviewed): Entry | undefined {
  transcript.writes++;
  if (reviewed.action === 'undo') return { kind: 'undo', ...row, reviewed, redone: false };
  if (reviewed.action === 'redo') {
    const undo = unfolded(transcript.entries).findLast(({ eventId }) => eventId === reviewed.target);
    if (undo?.kind === 'undo') undo.redone = true;
  }
  return undefined;
}
