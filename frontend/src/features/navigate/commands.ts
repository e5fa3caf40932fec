import type { Command } from '$lib/commands.svelte';

export const navigateCommands: Command[] = [];
