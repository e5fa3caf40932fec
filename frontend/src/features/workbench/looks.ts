import { settings } from '$features/settings/settings.svelte';
import type { Command } from '$lib/commands.svelte';

const key = 'ui.theme';
const titles = { system: 'System Theme', light: 'Light Theme', dark: 'Dark Theme' };

export const themeCommands: Command[] = Object.entries(titles).map(([theme, title]) => ({
  id: `theme.${theme}`,
  title,
  group: 'theme',
  enabled: () => settings.layerOf(key) !== 'environment',
  checked: () => settings.value(key) === theme,
  // In the layer that is in force, or the choice would show no effect.
  run: () => settings.set(settings.layerOf(key) === 'default' ? 'user' : settings.layerOf(key), key, theme),
}));
