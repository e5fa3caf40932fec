import { tabs } from '$features/editor/tabs.svelte';
import { keepUnsaved } from '$features/editor/unsaved.svelte';
import { session } from '$features/session/session.svelte';
import { backend, isDesktop } from '$lib/backend';
import { confirmation, type Question } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { messageOf } from '$lib/notices.svelte';

type Leaving = 'closing' | 'changing project';

/** Unsaved edits don't count, since they are kept. */
export function hasWorkInProgress(): boolean {
  return [...session.feeds.values()].some((feed) => feed.active && !feed.elsewhere);
}

async function ask(question: Question): Promise<string | undefined> {
  // The window may be hidden, and takes a page that stays silent for hung.
  if (isDesktop) await backend.window.Asking();
  return confirmation.ask(question);
}

async function mayStopAgent(leaving: Leaving): Promise<boolean> {
  if (!hasWorkInProgress()) return true;
  const choice = await ask({
    title:
      leaving === 'closing'
        ? t('Stop the agent before closing?')
        : t('Stop the agent before changing project?'),
    detail: t('The agent is still working. It will be stopped, and you can continue its session later.'),
    choices: [t('Stop the agent')],
  });
  return choice !== undefined;
}

async function mayLeaveEdits(leaving: Leaving): Promise<boolean> {
  try {
    await keepUnsaved();
    return true;
  } catch (reason) {
    if (tabs.unsaved.length === 0) return true;
    const save = t('Save all');
    const choice = await ask({
      title:
        leaving === 'closing'
          ? t('Save your changes before closing?')
          : t('Save your changes before changing project?'),
      detail: t('The unsaved edits of these files can’t be kept for next time. {cause}', {
        cause: messageOf(reason),
      }),
      items: tabs.unsaved.map(({ path }) => path),
      choices: [t('Discard'), save],
    });
    return choice === save ? tabs.save(tabs.unsaved) : choice !== undefined;
  }
}

/** Keeps unsaved edits for next time, asks about what would be lost, and resolves with whether to go on. */
export async function mayLeave(leaving: Leaving): Promise<boolean> {
  return (await mayStopAgent(leaving)) && mayLeaveEdits(leaving);
}
