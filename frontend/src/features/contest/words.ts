import type { ContestDecided } from '$lib/backend';
import { t } from '$lib/i18n';
import type { EntryState, Standing } from './standing';

export function stateWord(state: EntryState): string {
  return {
    preparing: t('entry|Getting ready'),
    working: t('entry|Working'),
    interrupted: t('entry|Interrupted'),
    done: t('entry|Done'),
    error: t('entry|Failed'),
    cancelled: t('entry|Stopped'),
    limit: t('Reached a limit'),
    needs_input: t('Could not go on'),
  }[state];
}

export function decisionWords({ kept, conflicts = [] }: ContestDecided): string {
  if (kept === 0) return t('All entries were discarded');
  return conflicts.length === 0
    ? t('You kept entry {kept}', { kept })
    : t('You kept entry {kept}; {n, plural, one {# file was} other {# files were}} in conflict', {
        kept,
        n: conflicts.length,
      });
}

export function progressWords({ entries, running, decided }: Standing): string {
  if (decided) return decisionWords(decided);
  const ended = entries.filter((entry) => entry.ended).length;
  return running ? t('{ended} of {all} ended', { ended, all: entries.length }) : t('Waiting for your choice');
}
