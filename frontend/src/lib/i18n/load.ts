import { languages, speak, type Catalog, type Language } from '.';
import { hear } from './said';

const catalogs = {
  'zh-CN': () => import('../../locales/zh-CN'),
  ru: () => import('../../locales/ru'),
};

/** The language that `ui.language` stands for. */
export function chooseLanguage(setting: string, preferred = navigator.languages): Language {
  const base = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];
  const known = [setting, ...preferred].map((tag) => languages.find((each) => base(each) === base(tag)));
  return known.find(Boolean) ?? 'en';
}

export async function loadLanguage(chosen: Language): Promise<void> {
  const { parts, goParts } = chosen === 'en' ? { parts: [], goParts: [] } : await catalogs[chosen]();
  speak(chosen, Object.assign({}, ...parts) as Catalog);
  hear(chosen, Object.assign({}, ...goParts) as Catalog);
  document.documentElement.lang = chosen;
}
