import { settings } from '$features/settings/settings.svelte';
import { applyTheme } from '$features/workbench/theme.svelte';
import { chooseLanguage, loadLanguage } from '$lib/i18n/load';
import './app.css';

// Not translated: the fonts' names.
const fonts = ['Inter Variable', 'JetBrains Mono Variable'];
// Without them the page would be laid out twice.
for (const font of fonts) document.fonts.load(`1em "${font}"`).catch(() => undefined);

// Modules translate their labels as they load, so the language comes first. A failure shows when the start loads the settings again.
void settings
  .load()
  .then(applyTheme, () => undefined)
  .then(() => loadLanguage(chooseLanguage(settings.value('ui.language'))))
  .finally(() => import('./start'));
