import { project } from '$features/project/project.svelte';
import { type Command, commands } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { type SectionId, sections } from './sections.svelte';

async function show(section: SectionId): Promise<void> {
  await commands.run('view.extensions');
  sections.closed[section] = false;
  sections.sought = section;
}

const views = () => import('./views');
const inAgentMenu = { menu: 'Agent', group: 'extensions' } as const;

export const extensionCommands: Command[] = [
  {
    id: 'extensions.add',
    title: t('Add an MCP Server…'),
    ...inAgentMenu,
    run: async () => (await views()).askToAdd(),
  },
  {
    id: 'extensions.import',
    title: t('Import MCP Servers…'),
    ...inAgentMenu,
    run: async () => (await views()).askToImport(),
  },
  {
    id: 'extensions.tools',
    title: t('Tools and Their Cost'),
    ...inAgentMenu,
    run: async () => (await views()).openTools(),
  },
  {
    id: 'extensions.newAgent',
    title: t('New Agent…'),
    ...inAgentMenu,
    run: async () => (await views()).askForAgent(),
  },
  {
    id: 'extensions.faults',
    title: t('Show the Faults of Servers, Skills, Hooks and Agents'),
    run: () => show('faults'),
  },
  { id: 'extensions.servers', title: t('Show the MCP Servers'), run: () => show('servers') },
  { id: 'extensions.skills', title: t('Show the Skills and Commands'), run: () => show('skills') },
  { id: 'extensions.hooks', title: t('Show the Hooks'), run: () => show('hooks') },
  { id: 'extensions.agents', title: t('Show the Agents'), run: () => show('agents') },
].map((command) => ({ ...command, enabled: () => project.isOpen }));
