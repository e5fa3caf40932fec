import { backend, type SlashCommand } from '$lib/backend';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';

/** How a command is typed, such as "/compact". */
export function typed({ name }: SlashCommand): string {
  return `/${name}`;
}

/** These only show a part of the window, and give way to a skill of the same name. */
const views = [
  { name: 'mcp', arguments: '', description: t('Show the MCP servers'), shows: 'extensions.servers' },
  {
    name: 'skills',
    arguments: '',
    description: t('Show the skills and commands'),
    shows: 'extensions.skills',
  },
  { name: 'hooks', arguments: '', description: t('Show the hooks'), shows: 'extensions.hooks' },
];

/** What can follow a slash: Transom's own commands, and the skills, command files and MCP prompts, which have a kind. */
class Slash {
  all = $state.raw<(SlashCommand & { shows?: string })[]>([]);

  async load(): Promise<void> {
    await backend.agent.Commands().then((all) => (this.all = [...all, ...views]), notices.report);
  }

  /** The command that a text begins with. */
  called(text: string): Slash['all'][number] | undefined {
    const [word, ...rest] = text.trim().toLowerCase().split(/\s/, 2);
    return this.all.find(
      (command) => typed(command).toLowerCase() === word && !(command.shows && rest.length > 0),
    );
  }

  /** Tells whether Transom carries the text out itself. Any other goes to the agent. */
  isCommand(text: string): boolean {
    const command = this.called(text);
    return command !== undefined && !command.kind;
  }

  /** The command that is typed in full, those that the text could still become, and those with a word that it begins. */
  completing(text: string): SlashCommand[] {
    if (!text.startsWith('/')) return [];
    const begun = text.slice(1).toLowerCase();
    const tests = [
      (name: string) => name === begun,
      (name: string) => name.startsWith(begun),
      (name: string) => ['-', '_', ':'].some((joint) => name.includes(joint + begun)),
    ];
    const found = tests.flatMap((test) => this.all.filter(({ name }) => test(name.toLowerCase())));
    return found.filter((command, i) => found.findIndex(({ name }) => name === command.name) === i);
  }
}

export const slash = new Slash();
