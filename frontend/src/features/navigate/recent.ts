import { recall, remember } from '$lib/remembered';

/** Names, the last used first, that outlive the window. */
function recentList(key: string, scope: 'app' | 'project', most: number) {
  const all = (): string[] => recall<string[]>(key, []);
  return {
    all,
    use(name: string): void {
      remember(key, [name, ...all().filter((each) => each !== name)].slice(0, most), scope);
    },
  };
}

export const recentFiles = recentList('navigate.files', 'project', 40);
export const recentCommands = recentList('navigate.commands', 'app', 8);
