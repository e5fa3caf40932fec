import { session } from '$features/session/session.svelte';
import { showSettings } from '$features/settings/form.svelte';
import { layout } from '$features/workbench/layout.svelte';
import { commands, inMenu } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { openAmendment } from './amend';
import { type Answer, answerTo } from './answer.svelte';

/** These hold no plain key, so that nobody grants a permission by typing. */
export const allowShortcut = 'Mod+Shift+Enter';
export const denyShortcut = 'Mod+Shift+Backspace';

const withAnswer = (run: (answer: Answer) => unknown) => (): unknown =>
  session.permission && session.ask && run(answerTo(session.ask));

async function showRequest(): Promise<void> {
  await commands.run('view.agent');
  session.turns++;
}

/** A request that is out of sight is shown first, so that none is granted unread. */
function allow(answer: Answer): Promise<void> {
  // The card's observer hears of a closed panel only a frame later.
  const inSight = layout.now.agentOpen && session.permissionInSight;
  return inSight || answer.amending ? answer.allow() : showRequest();
}

async function offerRules(answer: Answer): Promise<void> {
  await showRequest();
  answer.showsRules = true;
}

const deciding = { group: 'decide', enabled: () => session.permission !== undefined };

export const decisionCommands = inMenu('Agent', [
  { id: 'agent.allow', title: t('Allow'), shortcut: allowShortcut, ...deciding, run: withAnswer(allow) },
  {
    id: 'agent.deny',
    title: t('Deny'),
    shortcut: denyShortcut,
    ...deciding,
    run: withAnswer((answer) => answer.deny()),
  },
  {
    id: 'agent.amend',
    title: t('Amend the Edit…'),
    group: 'decide',
    enabled: () => session.permission?.intent?.diff !== undefined,
    run: withAnswer(openAmendment),
  },
  {
    id: 'agent.alwaysAllow',
    title: t('Always Allow…'),
    group: 'decide',
    enabled: () => Boolean(session.permission?.suggested?.length),
    run: withAnswer(offerRules),
  },
]);

export const ruleCommands = inMenu('Agent', [
  {
    id: 'permission.rules',
    title: t('Permission Rules'),
    group: 'safety',
    run: () => showSettings('Permissions'),
  },
]);
