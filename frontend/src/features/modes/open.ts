import { commands } from '$lib/commands.svelte';

export const openTask: (task: string, part?: string) => Promise<void> = () => commands.run('view.tasks');
