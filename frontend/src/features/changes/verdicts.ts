// Keeping and undoing changes.
import { session } from '$features/session/session.svelte';
import { summaryOfUndo } from '$features/timeline/changed';
import { backend, type ReviewFile, type ReviewRequest } from '$lib/backend';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import { changes } from './changes.svelte';

/** Resolves with whether it was done, once the list shows the outcome. */
async function settle(
  id: string,
  request: Pick<ReviewRequest, 'action'> & Partial<ReviewRequest>,
): Promise<boolean> {
  try {
    await backend.undo.Settle(id, { path: '', hunks: [], target: 0, ...request });
    return true;
  } catch (reason) {
    notices.report(reason);
    return false;
  } finally {
    await changes.refresh();
  }
}

async function undoAndOfferRedo(request: Partial<ReviewRequest>): Promise<boolean> {
  const { feed } = session;
  const since = feed?.transcript.lastId ?? 0;
  if (!feed || !(await settle(feed.id, { ...request, action: 'undo' }))) return false;
  await feed.catchUp();
  const undo = feed.transcript.entries.findLast((entry) => entry.kind === 'undo');
  if (undo && undo.eventId > since)
    notices.offer(t('{sentence}.', { sentence: summaryOfUndo(undo.reviewed) }), {
      label: t('Redo'),
      run: () => redo(feed.id, undo.eventId),
    });
  return true;
}

/** Keeps a hunk, a file or, with no file, everything. */
export function keep(file?: ReviewFile, hunk?: string): Promise<boolean> {
  return settle(session.id, { action: 'keep', path: file?.path ?? '', hunks: hunk ? [hunk] : [] });
}

export async function undo({ path, uncertain }: ReviewFile, hunk?: string): Promise<boolean> {
  const question = {
    title: t('Undo a change of uncertain origin?'),
    detail: t('You or another program may have made some of these changes. They would be undone too.'),
    items: [path],
    choices: [t('Undo the change')],
  };
  if (uncertain && !(await confirmation.ask(question))) return false;
  return undoAndOfferRedo({ path, hunks: hunk ? [hunk] : [] });
}

export async function undoAll(): Promise<void> {
  const uncertain = changes.all.filter((file) => file.uncertain).length;
  const choice = await confirmation.ask({
    title: t('Undo the changes to {n, plural, one {# file} other {# files}}?', {
      n: changes.all.length - uncertain,
    }),
    detail:
      uncertain > 0
        ? t(
            'The agent is told, and you can redo them. This leaves out {n, plural, one {# file} other {# files}} of uncertain origin.',
            { n: uncertain },
          )
        : t('The agent is told, and you can redo them.'),
    choices: [t('Undo all')],
  });
  if (choice) await undoAndOfferRedo({});
}

export async function redo(id: string, target: number): Promise<void> {
  await settle(id, { action: 'redo', target });
}
