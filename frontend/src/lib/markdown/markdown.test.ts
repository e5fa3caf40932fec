import { expect, it } from 'vitest';
import { BlockStream, splitBlocks } from './blocks';
import { htmlOf, safeNodes } from './render';

function render(blocks) {
  const page = document.createElement('div');
  page.append(...blocks.map(htmlOf).map(safeNodes));
  return page;
}

const rendered = (text) => render(splitBlocks(text));

it.each([
  '<script>alert(1)</script>',
  '<img src="x" onerror="alert(1)">',
  'a <b onclick="alert(1)">b</b>',
  'a <pre><em/title="x">b',
  '<style>* { display: none }</style>',
  '<!-- hidden -->',
])('shows %s as text', (text) => {
  const page = rendered(text);
  expect(page.textContent.trim()).toBe(text);
  expect(page.querySelector(':not(p)')).toBeNull();
});

it.each([
  'javascript:alert(1)',
  'JaVaScRiPt&colon;alert(1)',
  'data:text/html,x',
  'file:///etc/passwd',
  '//example.com',
  '/api',
])('makes no link to %s', (address) => {
  expect(rendered(`[a](${address})`).innerHTML.trim()).toBe('<p>a</p>');
});

it('links to the web and to mail, and turns an image into a link', () => {
  const page = rendered(
    '[a](https://example.com/?a=1&b=2) <me@example.com> ![logo](http://example.com/a.png)',
  );
  expect([...page.querySelectorAll('a')].map((link) => [link.textContent, link.href])).toEqual([
    ['a', 'https://example.com/?a=1&b=2'],
    ['me@example.com', 'mailto:me@example.com'],
    ['[Image: logo]', 'http://example.com/a.png'],
  ]);
  expect(page.querySelector('img')).toBeNull();
});

it('strips what the renderer should never have let through', () => {
  const page = document.createElement('div');
  page.append(
    safeNodes('<p style="color:red" onclick="f()"><img src="x"><a href="javascript:f()">a</a></p>'),
  );
  expect(page.innerHTML).toBe('<p><a>a</a></p>');
});

it('keeps a list’s first number, and the language and text of code in it', () => {
  const page = rendered('3. Run\n   ```go\n\n   a < b\n   ```');
  expect(page.querySelector('ol').start).toBe(3);
  expect(page.querySelector('pre')).toMatchObject({ title: 'go', textContent: '\na < b' });
});

const sample =
  '# Title\r\n\r\nOne\ntwo\n\n1. a\n\n2. b\n   - c\n\n```js\nlet a\n\n\nlet b\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n> quote\n\nEnd\n===\n\nBye';

it.each([1, 2, 3, 7, 50])('streams in pieces of %i to the same result', (size) => {
  const stream = new BlockStream();
  for (let end = 0; end < sample.length; end += size) stream.update(sample.slice(0, end));
  expect(render(stream.update(sample)).innerHTML).toBe(rendered(sample).innerHTML);
});

it('leaves settled blocks alone', () => {
  const stream = new BlockStream();
  const [first] = stream.update('a\n\nb\n\nc');
  expect(stream.update('a\n\nb\n\nc and d')[0]).toBe(first);
});
