import { backend, type SlashCommand } from '$lib/backend';
import { notices } from '$lib/notices.svelte';

/** How a command is typed, such as "/compact". */
export function typed({ name }: SlashCommand): string {
  return `/${name}`;
}

/** The / commands that a message can be. */
class Slash {
  all = $state.raw<SlashCommand[]>([]);

  async load(): Promise<void> {
    await backend.agent.Commands().then((all) => (this.all = all), notices.report);
  }

  isCommand(text: string): boolean {
    const [word] = text.trim().toLowerCase().split(/\s/, 1);
    return this.all.some((command) => typed(command) === word);
  }

  /** The commands that the text could still become. */
  completing(text: string): SlashCommand[] {
    if (!text.startsWith('/')) return [];
    const begun = text.toLowerCase();
    return this.all.filter((command) => typed(command).startsWith(begun));
  }
}

export const slash = new Slash();
