import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';

const mostListed = 12;

export async function mayDeleteForGood(paths: string[], forLackOfTrash: boolean): Promise<boolean> {
  const count = paths.length;
  const choice = await confirmation.ask({
    title: t('Delete {count, plural, one {# item} other {# items}} for good?', { count }),
    detail: forLackOfTrash
      ? t('There is no trash for this place, so this can’t be undone.')
      : t('Nothing goes to the trash, so this can’t be undone.'),
    items: count > mostListed ? [...paths.slice(0, mostListed), '…'] : paths,
    choices: [t('Delete for good')],
  });
  return choice !== undefined;
}

/** Resolves with nothing if the user cancels the rest too. */
export async function mayReplace(path: string, canSkip: boolean): Promise<boolean | undefined> {
  const replace = t('verb|Replace');
  const choice = await confirmation.ask({
    title: t('Replace {path}?', { path }),
    detail: t('That name is taken. What has it now would go to the trash.'),
    choices: canSkip ? [t('Skip'), replace] : [replace],
  });
  return choice === undefined ? undefined : choice === replace;
}
