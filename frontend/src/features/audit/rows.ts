import type { Entry } from '$features/session/entries';
import type { AuditEntry, Authority } from '$lib/backend';
import { matchesAllWords } from '$lib/filter';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';

const allowed: Record<Authority, string> = {
  user: t('Allowed by you'),
  rule: t('Allowed by a rule'),
  mode: t('Allowed by the mode'),
  harmless: t('Needed no permission'),
  hook: t('Allowed by a hook'),
};

const denied: Record<Authority, string> = {
  user: t('Denied by you'),
  rule: t('Denied by a rule'),
  mode: t('Denied by the mode'),
  harmless: t('Denied by its nature'),
  hook: t('Denied by a hook'),
};

/** "Allowed by a rule". A log from before rulings were recorded names nobody. */
export function verdictOf({ callId, outcome, ruling }: AuditEntry): string {
  if (!callId) return t('Done by you');
  if (outcome === 'denied') return ruling.by ? denied[ruling.by] : t('Denied');
  return ruling.by ? allowed[ruling.by] : t('Allowed');
}

/** What else there is to know of a call, in a word or two each. */
export function marksOf({ callId, outcome, amended, sandboxed }: AuditEntry): string[] {
  return [
    callId && !outcome && t('call|Running'),
    outcome === 'failed' && t('Failed'),
    outcome === 'cancelled' && t('Stopped'),
    amended === 'hunks' && t('Allowed in part'),
    amended === 'text' && t('Amended'),
    sandboxed && outcome !== 'denied' && t('Sandboxed'),
  ].flatMap((mark) => mark || []);
}

function wordsOf(entry: AuditEntry): string {
  const { summary, command, tool, ruling, files } = entry;
  const paths = files.map(({ path }) => path);
  return [
    said(summary),
    command,
    entry.address,
    entry.arguments,
    tool,
    ruling.rule,
    ruling.layer,
    verdictOf(entry),
    marksOf(entry),
    paths,
  ].join(' ');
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
