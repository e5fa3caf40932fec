import { tabs } from '$features/editor/tabs.svelte';
import { openKnowledge } from '$features/knowledge/open';
import { modes } from '$features/modes/modes.svelte';
import { project } from '$features/project/project.svelte';
import { session } from '$features/session/session.svelte';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { openTask } from './open';
import { shownTasks } from './parts.svelte';

const actions = () => import('./actions');
const inAgentMenu = { menu: 'Agent', group: 'tasks' } as const;

const shown = () => shownTasks.get(tabs.active?.id.replace(/^view:task:/, '') ?? '');

function onShownTask(name: 'save' | 'approve' | 'execute' | 'verify'): Pick<Command, 'enabled' | 'run'> {
  return { enabled: () => shown()?.[name] !== undefined, run: () => shown()?.[name]?.() };
}

export const taskCommands: Command[] = [
  {
    id: 'tasks.plan',
    title: t('Plan a New Task'),
    ...inAgentMenu,
    enabled: () => session.id !== '',
    run: async () => (await actions()).plan(),
  },
  {
    id: 'tasks.openActive',
    title: t('Open the Active Task'),
    ...inAgentMenu,
    enabled: () => modes.task !== '',
    run: () => openTask(modes.task),
  },
  {
    id: 'knowledge.open',
    title: t('Project Knowledge'),
    ...inAgentMenu,
    enabled: () => project.isOpen,
    run: () => openKnowledge(),
  },
  {
    id: 'tasks.save',
    title: t('Save This Task'),
    shortcut: 'Mod+KeyS',
    when: () => shown() !== undefined,
    ...onShownTask('save'),
  },
  { id: 'tasks.approve', title: t('Approve This Task'), ...onShownTask('approve') },
  { id: 'tasks.execute', title: t('Execute This Task'), ...onShownTask('execute') },
  { id: 'tasks.verify', title: t('Verify This Task'), ...onShownTask('verify') },
];
