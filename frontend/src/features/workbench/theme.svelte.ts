import { MediaQuery } from 'svelte/reactivity';
import { settings } from '$features/settings/settings.svelte';
import type { Command } from '$lib/commands.svelte';

const key = 'ui.theme';
const systemIsDark = new MediaQuery('prefers-color-scheme: dark');

/** Sets the root's `data-theme`. In an effect, it follows the setting and the system. */
export function applyTheme(): void {
  const chosen = settings.value(key);
  const dark = chosen === 'dark' || (chosen !== 'light' && systemIsDark.current);
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
}

/** Gives the empty page its background as soon as the settings arrive, ahead of the rest of the start. */
export function applyThemeOnceKnown(): void {
  // A failure shows when the start loads them again.
  settings.load().then(applyTheme, () => undefined);
}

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
