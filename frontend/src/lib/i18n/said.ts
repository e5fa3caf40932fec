// Go speaks English, which the log, the command line and the model need. The page translates it on display.
import type { Catalog, Language } from '.';
import { Translator } from './translator';

/** Longer texts and lines are a program's output, which stays as it is. */
const maxLines = 200;
const maxLineLength = 4000;
const maxKept = 5000;

let build: (() => Translator) | undefined;
let translator: Translator | undefined;
const translations = new Map<string, string>();
const originals = new Map<string, string>();

/** Takes Go's format strings with their translations. They are indexed at the first use. */
export function hear(language: Language, catalog: Catalog): void {
  build = language === 'en' ? undefined : () => new Translator(language, catalog);
  translator = undefined;
  translations.clear();
  originals.clear();
}

function keep(kept: Map<string, string>, key: string, value: string): void {
  kept.delete(key);
  kept.set(key, value);
  if (kept.size > maxKept) kept.delete(kept.keys().next().value ?? '');
}

function translate(text: string, using: Translator): string {
  let lines = 0;
  return text.replace(/\S(?:.*\S)?/g, (line) =>
    lines++ < maxLines && line.length <= maxLineLength ? using.line(line) : line,
  );
}

/** Translates what Go said in English: an error, a notice, a label. Any other text comes back as it is. */
export function said(text: string): string {
  if (!build || !text || originals.has(text)) return text;
  const translation = translations.get(text) ?? translate(text, (translator ??= build()));
  if (text.length <= maxLineLength) keep(translations, text, translation);
  if (translation !== text) keep(originals, translation, text);
  return translation;
}

/** The original of a text that `said` returned, for code that tests wording. */
export function english(text: string): string {
  return originals.get(text) ?? text;
}

/** The word for a setting's choice, such as 'dark'. */
export function saidChoice(value: string): string {
  return (translator ??= build?.())?.exact(`choice|${value}`) ?? value;
}
