import type { Entry } from '$features/session/entries';
import type { AuditEntry, Authority } from '$lib/backend';
import { matchesAllWords } from '$lib/filter';

const authorities: Record<Authority, string> = {
  user: 'you',
  rule: 'a rule',
  mode: 'the mode',
  harmless: 'its nature',
};

/** "Allowed by a rule". A log from before rulings were recorded names nobody. */
export function verdictOf({ callId, outcome, ruling }: AuditEntry): string {
  if (!callId) return 'Done by you';
  const verb = outcome === 'denied' ? 'Denied' : 'Allowed';
  if (ruling.by === 'harmless' && outcome !== 'denied') return 'Needed no permission';
  return ruling.by ? `${verb} by ${authorities[ruling.by]}` : verb;
}

/** What else there is to know of a call, in a word or two each. */
export function marksOf({ callId, outcome, amended, sandboxed }: AuditEntry): string[] {
  return [
    callId && !outcome && 'Running',
    outcome === 'failed' && 'Failed',
    outcome === 'cancelled' && 'Stopped',
    amended === 'hunks' && 'Allowed in part',
    amended === 'text' && 'Amended',
    sandboxed && outcome !== 'denied' && 'Sandboxed',
  ].flatMap((mark) => mark || []);
}

function wordsOf(entry: AuditEntry): string {
  const { summary, command, tool, ruling, files } = entry;
  const paths = files.map(({ path }) => path);
  return [summary, command, tool, ruling.rule, ruling.layer, verdictOf(entry), marksOf(entry), paths].join(
    ' ',
  );
}

export function filterAudit(all: AuditEntry[], by: Authority | '', text: string): AuditEntry[] {
  return all.filter(
    (entry) => (!by || entry.ruling.by === by) && (!text || matchesAllWords(text, wordsOf(entry))),
  );
}

/** The event with which an entry's row in the timeline begins. A call's id is unique only within its reply. */
export function rowEventOf({ eventId, callId }: AuditEntry, timeline: Entry[]): number {
  const row = timeline.findLast(
    (each) => each.eventId <= eventId && each.kind === 'calls' && each.calls.some(({ id }) => id === callId),
  );
  return row?.eventId ?? eventId;
}
