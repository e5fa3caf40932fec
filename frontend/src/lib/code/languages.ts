import { LanguageDescription, type LanguageSupport } from '@codemirror/language';
import { firstPaint } from '../firstPaint';
import { baseName } from '../paths';

// Code reads well enough without colours, so a grammar that can't be fetched counts as none.
async function knownLanguages(): Promise<LanguageDescription[]> {
  await firstPaint();
  return (await import('@codemirror/language-data').catch(() => ({ languages: [] }))).languages;
}

async function grammarOf(language: LanguageDescription | null): Promise<LanguageSupport | undefined> {
  return language?.load().catch(() => undefined);
}

/** Loads the grammar for a file's name, if there is one. */
export async function loadLanguageFor(path: string): Promise<LanguageSupport | undefined> {
  const languages = await knownLanguages();
  const name = baseName(path);
  const found =
    LanguageDescription.matchFilename(languages, name) ??
    LanguageDescription.matchFilename(
      languages,
      name
        .toLowerCase()
        .replace(/\.svelte$/, '.html')
        .replace(/\.ipynb$/, '.json'),
    );
  return grammarOf(found);
}

/** Loads the grammar that a code fence names, by language ("python") or by extension ("py"). */
export async function loadLanguageNamed(name: string): Promise<LanguageSupport | undefined> {
  const found = LanguageDescription.matchLanguageName(await knownLanguages(), name, false);
  return found ? grammarOf(found) : loadLanguageFor(`code.${name}`);
}
