import type { Transcript } from '$features/session/transcript';
import { t } from '$lib/i18n';

const preparing = new Map([
  ['file_write', t('Writing a file')],
  ['file_patch', t('Writing an edit')],
  ['apply_patch', t('Writing an edit')],
  ['notebook_edit', t('Writing an edit')],
  ['shell', t('Writing a command')],
  ['spawn_agent', t('Briefing a sub-agent')],
  ['plan_write', t('Writing the plan')],
]);

/** What a running session is busy with. */
export function activityOf(transcript: Transcript): string {
  const { summarising, writing, working, entries, attemptId } = transcript;
  if (summarising) return t('Summarising the history');
  if (writing) return preparing.get(writing) ?? t('Working');
  if (working.length > 0)
    return t('Waiting for {n, plural, one {# sub-agent} other {# sub-agents}}', { n: working.length });
  const last = entries.at(-1);
  if (last?.kind === 'reply' && !last.finish) return last.text ? t('Writing') : t('Thinking');
  return attemptId === undefined ? t('Working') : t('Waiting for the model');
}
