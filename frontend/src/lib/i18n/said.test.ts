import { afterEach, describe, expect, test } from 'vitest';
import { goParts as russian } from '../../locales/ru';
import { goParts as chinese } from '../../locales/zh-CN';
import { english, hear, said, saidChoice } from './said';

const catalogs = { ru: Object.assign({}, ...russian), 'zh-CN': Object.assign({}, ...chinese) };
const speak = (language) => hear(language, catalogs[language]);

afterEach(() => hear('en', {}));

test('English stays as it is', () => {
  hear('en', catalogs.ru);
  expect([said('The notebook is empty.'), saidChoice('dark')]).toEqual(['The notebook is empty.', 'dark']);
});

test.each([
  ['The notebook is empty.', 'Блокнот пуст.'],
  [
    'a.go was not saved: the write failed and changed nothing: disk is full',
    'Файл a.go не сохранён: запись не удалась и ничего не изменила: диск заполнен',
  ],
  [
    '"9" is not valid for ui.zoom. Give a whole number from 50 to 200, in digits alone.',
    '"9" не подходит для ui.zoom. Введите целое число от 50 до 200, только цифрами.',
  ],
  [
    'api.test refused the API key (HTTP 401): Bad key. Set llm.apiKey.',
    'api.test отклонил ключ API (HTTP 401): Bad key. Задайте llm.apiKey.',
  ],
  ['Nobody knows this. Then try again.', 'Nobody knows this. Затем повторите попытку.'],
  [
    'Could not connect to a:1: connection refused. Start the model server, or correct llm.baseUrl.',
    'Не удалось подключиться к a:1: в соединении отказано. Запустите сервер модели или исправьте llm.baseUrl.',
  ],
  [
    "its encoding, GBK, cannot hold '😀' (U+1F600); use another character or an escape, or convert the file to UTF-8 first",
    "в его кодировке GBK нет символа '😀' (U+1F600); замените или экранируйте его либо сначала переведите файл в UTF-8",
  ],
  ['open /a/b: no such file or directory', 'open /a/b: нет такого файла или папки'],
  [
    'Step 8 missed the cache: history was compressed at your request (31k → 6k; repaid after 2 steps).',
    'Шаг 8 не попал в кэш: история сжата по вашей просьбе (31k → 6k; окупится за 2 шага).',
  ],
  ['History was compressed at your request', 'История сжата по вашей просьбе'],
  ['.mcp.json:3: db: Give the server a name.', '.mcp.json:3: db: Дайте серверу имя.'],
  [
    'a.md:2: mcp must be a list of the names of MCP servers.',
    'a.md:2: mcp должен быть списком имён MCP-серверов.',
  ],
  [
    'The hook at a.json:4 failed, and so blocked this call: It exited with 1.',
    'Хук в a.json:4 дал сбой и поэтому заблокировал этот вызов: Он завершился с кодом 1.',
  ],
  [
    'The MCP server db did not start: it exited with code 1 (its log says: no: key).',
    'MCP-сервер db не запустился: он завершился с кодом 1 (в его журнале: no: key).',
  ],
  ['Run make in the background', 'Выполнить make в фоне'],
  ['Searched for “a: b”: 21 matches in 5 files', 'Поиск “a: b”: 21 совпадение в 5 файлах'],
  ['git commit failed:\r\n  hook said no\n', 'Сбой git commit:\r\n  hook said no\n'],
])('%s', (text, translation) => {
  speak('ru');
  expect(said(text)).toBe(translation);
  expect(english(translation)).toBe(text);
  expect(said(translation)).toBe(translation);
});

test('Chinese sentences follow each other without a space, and values change places', () => {
  speak('zh-CN');
  expect(said('The model gave no summary. History is unchanged.')).toBe('模型未给出摘要。历史未更改。');
  expect(said('Call to file_read on a.go')).toBe('对 a.go 调用 file_read');
});

test.each([
  ['this is it.go was not saved: changed on disk', 'this is it.go'],
  ['Theme was not saved: changed on disk', 'Theme'],
  ['The session is now called “Hm. The notebook is empty. {1} $&”.', 'Hm. The notebook is empty. {1} $&'],
  ['There is no profile "a. Then try again. b".', 'a. Then try again. b'],
  ['Ran echo a. Then try again. b: disk is full', 'echo a. Then try again. b: disk is full'],
])('the user’s own text stays in: %s', (text, own) => {
  speak('ru');
  expect(said(text)).toContain(own);
  expect(said(text)).not.toBe(text);
});

test.each(['', 'constructor', 'Run it again.', 'The sky is blue', 'Unknown: user'])(
  'unknown text stays: %s',
  (text) => {
    speak('ru');
    expect(said(text)).toBe(text);
  },
);

test('text that has countless readings is given up', () => {
  speak('ru');
  for (const piece of ['a is ', 'a. ', 'a: b ', '(a → ', '"\\', '“']) {
    for (const text of [piece.repeat(600), piece.repeat(100_000)]) expect(said(text)).toBe(text);
  }
});

describe.each(Object.keys(catalogs))('%s', (language) => {
  test('each format, filled in, gets its own translation', () => {
    speak(language);
    const values = { d: '5', q: '"q"', s: 'out of memory', w: 'out of memory' };
    const inner = said(values.s);
    const wrong = Object.entries(catalogs[language]).flatMap(([format, translation]) => {
      const given = [...format.matchAll(/%([dqsw])/g)].map(([, verb]) => values[verb]);
      const text = format.replace(/%([dqsw%])/g, (_, verb) => values[verb] ?? '%');
      const wanted = translation.replace(/\{(\+?)(\d)(\|[^{}]*)?\}/g, (_, nested, number, forms) =>
        forms ? forms.split('|').at(-1) : nested ? inner : given[number - 1],
      );
      return translation === '' || said(text) === wanted ? [] : [`${format} → ${said(text)}`];
    });
    expect(wrong).toEqual([]);
  });
});
