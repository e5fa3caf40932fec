import FileDiff from '@lucide/svelte/icons/file-diff';
import { tabs } from '$features/editor/tabs.svelte';
import { session } from '$features/session/session.svelte';
import { inMenu } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { changes } from './changes.svelte';
import { review } from './review.svelte';
import ReviewTab from './ReviewTab.svelte';
import { keep, undoAll } from './verdicts';

/** Opens the review at a file: by default, the first that is not kept. */
export function openReview(path = (changes.all.find(({ kept }) => !kept) ?? changes.all[0])?.path): void {
  tabs.openView({ id: 'review', title: t('Review'), icon: FileDiff, component: ReviewTab, props: {} });
  if (path) review.show(path);
}

function reviewNext(): void {
  const index = changes.all.findIndex(({ path }) => path === review.cursor?.path);
  if (tabs.active?.view?.id !== 'review') openReview();
  else openReview((changes.all[index + 1] ?? changes.all[0])?.path);
}

export const reviewCommands = inMenu('Review', [
  {
    id: 'changes.next',
    title: t('Review Changes'),
    group: 'review',
    shortcut: 'Mod+Shift+KeyD',
    enabled: () => session.id !== '',
    run: reviewNext,
  },
  {
    id: 'changes.keepAll',
    title: t('Keep All Changes'),
    group: 'review',
    enabled: () => changes.unreviewed > 0 && !session.elsewhere,
    run: () => keep(),
  },
  {
    id: 'changes.undoAll',
    title: t('Undo All Changes…'),
    group: 'review',
    enabled: () => changes.all.some(({ uncertain }) => !uncertain) && !session.elsewhere,
    run: undoAll,
  },
]);
