import { keepUnsaved } from '$features/editor/unsaved.svelte';
import { settings } from '$features/settings/settings.svelte';
import { backend, isDesktop } from '$lib/backend';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { chooseLanguage } from '$lib/i18n/load';
import { notices } from '$lib/notices.svelte';
import { flushRemembered } from '$lib/remembered';
import { scale } from './scale.svelte';

const zoomSteps = [70, 80, 90, 100, 110, 125, 150, 175, 200];
const languageAtStart = chooseLanguage(settings.value('ui.language'));

const zoom = (): number => Number(settings.value('ui.zoom')) || 100;

/** In the layer that is in force, or the choice would show no effect. */
function choose(key: string, value: string): Promise<void> {
  const layer = settings.layerOf(key);
  return settings.set(layer === 'default' ? 'user' : layer, key, value);
}

function choices(key: string, name: string, submenu: string, titles: Record<string, string>): Command[] {
  return Object.entries(titles).map(([value, title]) => ({
    id: `${name}.${value}`,
    title,
    group: 'looks',
    submenu,
    enabled: () => settings.layerOf(key) !== 'environment',
    checked: () => settings.value(key) === value,
    run: () => choose(key, value),
  }));
}

function zooming(id: string, title: string, shortcut: string, next: () => number | undefined): Command {
  return {
    id,
    title,
    group: 'looks',
    submenu: t('Zoom'),
    // A browser's own zoom keeps these keys.
    shortcut: isDesktop ? shortcut : undefined,
    enabled: () => settings.layerOf('ui.zoom') !== 'environment' && next() !== undefined,
    run: () => choose('ui.zoom', String(next())),
  };
}

export const lookCommands: Command[] = [
  ...choices('ui.theme', 'theme', t('Theme'), {
    system: t('System Theme'),
    light: t('Light Theme'),
    dark: t('Dark Theme'),
  }),
  ...choices('ui.language', 'locale', t('Language'), {
    system: t('System Language'),
    en: 'English',
    'zh-CN': '简体中文（模型翻译）',
    ru: 'Русский (переведено моделью)',
  }),
  zooming('zoom.in', t('Zoom In'), 'Mod+Equal', () => zoomSteps.find((step) => step > zoom())),
  zooming('zoom.out', t('Zoom Out'), 'Mod+Minus', () => zoomSteps.findLast((step) => step < zoom())),
  zooming('zoom.reset', t('Actual Size'), 'Mod+Digit0', () => (zoom() === 100 ? undefined : 100)),
];

let shownZoom = 100;

/** Where the web view can't zoom, the tokens for type and space grow instead. */
async function showZoom(percent: number): Promise<void> {
  shownZoom = percent;
  if (isDesktop && (await backend.window.SetZoom(percent))) return;
  document.documentElement.style.setProperty('--zoom', String(percent / 100));
  scale.factor = percent / 100;
}

async function reloadInAnotherLanguage(): Promise<void> {
  // The page starts with no session, so a language that only a session sets would reload it for ever.
  const { settings: all } = await backend.settings.List('');
  if (chooseLanguage(all.find(({ key }) => key === 'ui.language')?.value ?? '') === languageAtStart) return;
  await Promise.all([keepUnsaved(), flushRemembered()]);
  location.reload();
}

/** In an effect, it follows the settings for zoom, motion and language. */
export function applyLooks(): void {
  document.documentElement.toggleAttribute('data-still', settings.value('ui.reduceMotion') === 'true');
  if (zoom() !== shownZoom) showZoom(zoom()).catch(notices.report);
  if (chooseLanguage(settings.value('ui.language')) !== languageAtStart)
    reloadInAnotherLanguage().catch(notices.report);
}
