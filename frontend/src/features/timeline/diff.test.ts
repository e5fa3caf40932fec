import { expect, it } from 'vitest';
import { loadLanguageFor } from '$lib/code/languages';
import { highlightDiff, parseDiff } from './diff';

it('numbers the lines of each hunk', () => {
  const unified =
    '@@ -3,2 +3,3 @@\n a\n--- b\n+++ c\n+d\n@@ -20 +21 @@\n-x\r\n+y\n\\ No newline at end of file\n';
  expect(parseDiff(unified).map(({ kind, number, text }) => [kind, number, text])).toEqual([
    ['kept', 3, 'a'],
    ['removed', 4, '-- b'],
    ['added', 4, '++ c'],
    ['added', 5, 'd'],
    ['gap', undefined, ''],
    ['removed', 20, 'x'],
    ['added', 21, 'y'],
    ['remark', undefined, 'No newline at end of file'],
  ]);
});

it('highlights each side by itself', async () => {
  const spans = highlightDiff(parseDiff('@@ -1 +1 @@\n-/* open\n+let a\n'), await loadLanguageFor('a.js'));
  expect(spans[1][0]).toEqual({ text: 'let', classes: 'tok-keyword' });
});
