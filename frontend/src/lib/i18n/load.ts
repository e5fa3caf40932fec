import { languages, speak, type Catalog, type Language } from '.';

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
  const parts = chosen === 'en' ? [] : (await catalogs[chosen]()).parts;
  speak(chosen, Object.assign({}, ...parts) as Catalog);
  document.documentElement.lang = chosen;
}
