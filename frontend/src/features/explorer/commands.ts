import type { Command } from '$lib/commands.svelte';

export const explorerCommands: Command[] = [];
