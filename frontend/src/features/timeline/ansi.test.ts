import { expect, it } from 'vitest';
import { ansiLines } from './ansi';

const plain = (output) => ansiLines(output).map((line) => line.map(({ text }) => text).join(''));

it.each([
  ['a\r\n\r\nb\r\n', ['a', '', 'b']],
  ['10%\r50%\r100%\ndone', ['100%', 'done']],
  ['waiting\r', ['waiting']],
  ['old\x1b[2K\x1b[1Gnew', ['new']],
  ['\x1b[?25l\x1b]0;title\x07a\x1b(B\x07', ['a']],
  ['\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x1b\\', ['link']],
  ['cut \x1b[3', ['cut ']],
  ['<b>&amp;</b>', ['<b>&amp;</b>']],
  ['', []],
])('reads %j', (output, lines) => {
  expect(plain(output)).toEqual(lines);
});

it.each([
  ['31', 'text-danger'],
  ['1;92', 'text-success font-semibold'],
  ['33', 'text-warning'],
  ['34', 'text-accent'],
  ['30;42', 'text-success'],
  ['38;5;196', 'text-danger'],
  ['38;2;10;200;210', 'text-syntax-type'],
  ['90', 'text-muted'],
  ['97', ''],
])('gives colour %s a colour of the theme', (code, classes) => {
  expect(ansiLines(`\x1b[${code}ma\nb\x1b[0mc`)).toEqual([
    [{ text: 'a', classes }],
    [
      { text: 'b', classes },
      { text: 'c', classes: '' },
    ],
  ]);
});
