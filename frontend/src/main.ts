import { settings } from '$features/settings/settings.svelte';
import { applyTheme } from '$features/workbench/theme.svelte';
import { chooseLanguage, loadLanguage } from '$lib/i18n/load';
import './app.css';

// Modules translate their labels as they load, so the language comes first. A failure shows when the start loads the settings again.
void settings
  .load()
  .then(applyTheme, () => undefined)
  .then(() => loadLanguage(chooseLanguage(settings.value('ui.language'))))
  .finally(() => import('./start'));
