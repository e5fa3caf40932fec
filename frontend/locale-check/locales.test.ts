// @vitest-environment node
import { IntlMessageFormat } from 'intl-messageformat';
import { describe, expect, test } from 'vitest';
import { homesOf, merged, readCatalogs, scanAll, tidy } from './catalogs';
import { scan } from './messages';

const scans = scanAll();
const homes = homesOf(scans);
const pluralForms = { ru: ['few', 'many', 'one', 'other'], 'zh-CN': ['other'] };

function elementsOf(message) {
  const within = (elements) =>
    elements.flatMap((each) => [
      each,
      ...Object.values(each.options ?? {}).flatMap(({ value }) => within(value)),
    ]);
  return within(new IntlMessageFormat(message, 'en', undefined, { ignoreTag: true }).getAst());
}

const namesIn = (message) =>
  [...new Set(elementsOf(message).flatMap(({ type, value }) => (type > 0 && value ? value : [])))]
    .sort()
    .join();

test('the scan finds messages, and text that bypasses them', () => {
  const found = scan(
    'A.svelte',
    `<script lang="ts">
      const a = { title: 'Open', id: 'file.open' }, b = t('Kept'), c = \`No \${b} is here.\`;
      // Not translated: the model reads it.
      const d = 'Run it again';
    </script>
    <p class="flex text-sm" title="Tip">Hello {a.id === 'x' ? 'yes' : t('No {b}', { b })} <code>ls</code></p>
    {#if a.id === 'open'}Inside{/if}{t(d)}`,
  );
  expect(found.messages).toEqual(['Kept', 'No {b}']);
  expect(found.untranslated).toEqual([
    '2: Open',
    '2: No _ is here.',
    '6: Tip',
    '6: Hello',
    '6: yes',
    '7: Inside',
    '7: t(d) needs a literal',
  ]);
});

test('no text bypasses translation', () => {
  expect(
    [...scans].flatMap(([path, { untranslated }]) => untranslated.map((each) => `${path}:${each}`)),
  ).toEqual([]);
});

describe.each(Object.entries(pluralForms))('%s', (language, forms) => {
  if (process.env.TIDY_LOCALES) tidy(language, homes);
  const catalog = merged(language);

  test('no message is missing', () => {
    expect(
      [...homes].filter(([message]) => !catalog[message]).map(([message, home]) => `${home}: ${message}`),
    ).toEqual([]);
  });

  test('each translation has its message’s placeholders, and every plural form', () => {
    const lacksForm = ({ pluralType, options }) => pluralType && !forms.every((form) => form in options);
    const wrong = Object.entries(catalog).filter(
      ([message, text]) => text && (namesIn(message) !== namesIn(text) || elementsOf(text).some(lacksForm)),
    );
    expect(wrong).toEqual([]);
  });

  test('each translation is in use and in its file, which `npm run locales` sees to', () => {
    const stray = [...readCatalogs(language)].flatMap(([name, part]) =>
      Object.keys(part).filter((message) => homes.get(message) !== name),
    );
    expect(stray).toEqual([]);
  });
});
