import { IntlMessageFormat } from 'intl-messageformat';
import type { Snippet } from 'svelte';

export const languages = ['en', 'zh-CN', 'ru'] as const;
export type Language = (typeof languages)[number];

/** English messages, in ICU syntax, with their translations. */
export type Catalog = Record<string, string>;

/** It is set before the rest of the page loads, and changing it reloads the page. */
export let language: Language = 'en';

let catalog = new Map<string, string>();
const formats = new Map<string, IntlMessageFormat>();

export function speak(chosen: Language, translations: Catalog): void {
  language = chosen;
  catalog = new Map(Object.entries(translations));
  formats.clear();
}

/** A message may begin with a hint for telling it from one that is spelt alike, as in 'verb|Open'. */
export function withoutHint(message: string): string {
  return message.replace(/^[a-z ]+\|/, '');
}

function formatOf(message: string): IntlMessageFormat {
  let format = formats.get(message);
  if (!format) {
    const text = catalog.get(message) ?? withoutHint(message);
    format = new IntlMessageFormat(text, language, undefined, { ignoreTag: true });
    formats.set(message, format);
  }
  return format;
}

/** Translates a message, which must be a literal: t('{n, plural, one {# file} other {# files}} in {dir}', { n, dir }). */
export function t(message: string, values?: Record<string, string | number>): string {
  if (!values) return catalog.get(message) ?? withoutHint(message);
  return String(formatOf(message).format(values));
}

/** Translates a sentence that has markup in it, for `<Phrase>`. */
export function rich(
  message: string,
  values: Record<string, string | number | Snippet>,
): (string | Snippet)[] {
  // The formatter would call a bare function.
  const boxed = Object.entries(values).map(
    ([name, value]) => [name, typeof value === 'function' ? { snippet: value } : value] as const,
  );
  const parts = formatOf(message).format<{ snippet: Snippet }>(Object.fromEntries(boxed));
  return [parts].flat().map((part) => (typeof part === 'string' ? part : part.snippet));
}
