import { language } from '.';

/** "a, b, c", with the language's own commas. */
export function listOf(items: string[]): string {
  return new Intl.ListFormat(language, { style: 'narrow' }).format(items);
}
