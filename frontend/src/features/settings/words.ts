import type { Setting } from '$lib/backend';
import { t } from '$lib/i18n';
import { said, saidChoice } from '$lib/i18n/said';

// Not translated: a language goes by its own name.
const languageNames: Record<string, string> = {
  system: t('language|System'),
  en: 'English',
  'zh-CN': '简体中文',
  ru: 'Русский',
};

// Not translated: they are brands.
const searchServices: Record<string, string> = { searxng: 'SearXNG', brave: 'Brave', tavily: 'Tavily' };

function labelOf(key: string, value: string): string {
  if (key === 'web.search') return searchServices[value] ?? saidChoice(value);
  if (key === 'ui.language') return languageNames[value] ?? value;
  return key === 'llm.profile' ? value : saidChoice(value);
}

export function choicesOf({
  key,
  choices = [],
}: Pick<Setting, 'key' | 'choices'>): { value: string; label: string }[] {
  return choices.map((value) => ({ value, label: labelOf(key, value) }));
}

/** What the filter looks in: the words on screen, and the English ones, which the docs use. */
export function wordsOf(setting: Setting): string[] {
  const english = [setting.title, setting.group, setting.description];
  const languages = setting.key === 'ui.language' ? Object.values(languageNames) : [];
  return [setting.key, ...english, ...english.map(said), ...languages];
}

/** The title of the picker for a setting that names a model. */
export function pickerTitle(key: string): string {
  return key === 'llm.cheapModel' ? t('Choose the cheap model') : t('Choose the fallback model');
}
