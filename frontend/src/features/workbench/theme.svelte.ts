import { MediaQuery } from 'svelte/reactivity';
import { settings } from '$features/settings/settings.svelte';

const key = 'ui.theme';
const systemIsDark = new MediaQuery('prefers-color-scheme: dark');

/** Sets the root's `data-theme`. In an effect, it follows the setting and the system. */
export function applyTheme(): void {
  const chosen = settings.value(key);
  const dark = chosen === 'dark' || (chosen !== 'light' && systemIsDark.current);
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
}
