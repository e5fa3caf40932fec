import type { Command } from '$lib/commands.svelte';

export const searchCommands: Command[] = [];
