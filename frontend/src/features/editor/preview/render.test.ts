// @vitest-environment jsdom
import { expect, test } from 'vitest';
import { destinationOf, headingNamed, renderMarkdown } from './render';

test('nothing in a document can run, fetch or restyle the window', () => {
  const nodes = renderMarkdown(`<script>alert(1)</script><style>*{color:red}</style><iframe src="a"></iframe>

<p align="center" class="fixed" style="color:red" onclick="alert(1)"><img src="a.png" srcset="b.png" onerror="alert(1)"></p>

[run](javascript:alert(1)) ![far](https://example.invalid/a.png) <svg><image href="a.png"/></svg>`);
  const elements = [...nodes.querySelectorAll('*')];
  expect(new Set(elements.map(({ localName }) => localName))).toEqual(new Set(['p', 'img', 'a']));
  expect(new Set(elements.flatMap((element) => element.getAttributeNames()))).toEqual(
    new Set(['align', 'alt', 'data-address']),
  );
});

test.each([
  ['img/a%20b.png?raw=1', { path: 'docs/img/a b.png', fragment: '' }],
  ['../README.md#Use', { path: 'README.md', fragment: 'Use' }],
  ['/100%.md', { path: '100%.md', fragment: '' }],
  ['#top', { path: 'docs/a.md', fragment: 'top' }],
  ['https://example.invalid', { web: 'https://example.invalid' }],
  ['../../secret.png', undefined],
  ['/~/a.png', undefined],
  ['//example.invalid/a.png', undefined],
  ['file:///a.png', undefined],
])('%s leads to %j', (address, expected) => {
  expect(destinationOf(address, 'docs/a.md')).toEqual(expected);
});

test('headings are named as on GitHub, and front matter is none', () => {
  const nodes = renderMarkdown('---\ntitle: A\n---\n# Что это?\n## Use `it`\n### Use it');
  const levels = ['title-a', 'что-это', 'use-it', 'use-it-1'].map(
    (name) => headingNamed(nodes, name)?.tagName,
  );
  expect(levels).toEqual([undefined, 'H1', 'H2', 'H3']);
});
