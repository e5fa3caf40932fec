import { expect, test } from 'vitest';
import { applied, difference } from './json';
import { withoutImageData } from './name';
import { outputsOf } from './outputs';
import { renderCell, showsSomething } from './rich';
import { inserted, readSheet, removed, retyped, swapped, typedIn } from './sheet';
import type { CellType } from './writer';

interface Plain {
  type: CellType;
  source: string;
  id?: string;
}

const types = ['code', 'markdown', 'raw'] as const;
const pieces = ['x = 1', '\n', '\n', '\r\n', 'é', '😀', '"]},', '\\', '\t', 'NaN', ':'];

function picker(seed: number) {
  return <T>(choices: readonly T[]): T => choices[(seed = (seed * 48271) % 2147483647) % choices.length] as T;
}

test('each change gives the bytes that the program which saved the notebook would', () => {
  for (let seed = 1; seed <= 150; seed++) {
    const pick = picker(seed);
    const [indent, ascii, asString, minor] = [
      pick(['', ' ', '\t']),
      pick([0, 1]),
      pick([0, 1]),
      pick([4, 5]),
    ];
    const stored = ({ type, id, source }: Plain) => ({
      cell_type: type,
      execution_count: type === 'code' ? null : undefined,
      id,
      metadata: {},
      outputs: type === 'code' ? [] : undefined,
      source: asString ? source : source.split(/(?<=\n)/).filter(Boolean),
    });
    const cells: Plain[] = [{ type: 'code', source: 'a\nb', id: minor === 5 ? 'first' : undefined }];
    const saved = (): string =>
      JSON.stringify(
        { cells: cells.map(stored), metadata: { cells: 'é' }, nbformat: 4, nbformat_minor: minor },
        null,
        indent,
      ).replace(/[\x80-\uffff]/g, (unit) =>
        ascii ? `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}` : unit,
      );

    let sheet = readSheet(saved());
    for (let step = 0; step < 10; step++) {
      const [cell, type, change] = [
        pick(cells),
        pick(types),
        pick(['type', 'remove', 'swap', 'retype', 'insert']),
      ];
      const at = cells.indexOf(cell);
      if (change === 'type') {
        cell.source = pick(pieces) + pick(pieces) + pick(pieces);
        const typed = typedIn(sheet, at, cell.source);
        expect(applied(sheet.list.text, typed.edit)).toBe(saved());
        expect(typed.sheet.list).toEqual(readSheet(saved()).list);
        sheet = typed.sheet;
        continue;
      }
      let text;
      if (change === 'remove' && cells.length > 1) {
        text = removed(sheet, at);
        cells.splice(at, 1);
      } else if (change === 'swap') {
        text = swapped(sheet, at);
        cells.splice(at, 0, ...cells.splice(at, 2).reverse());
      } else if (change === 'retype') {
        text = retyped(sheet, at, type);
        cell.type = type;
      } else {
        const index = at + pick([0, 1]);
        text = inserted(sheet, index, type);
        cells.splice(index, 0, {
          type,
          source: '',
          id: minor === 5 ? readSheet(text).cells[index]?.id : undefined,
        });
      }
      expect(text, `seed ${seed}, ${change}`).toBe(saved());
      sheet = readSheet(text, sheet.cells);
    }
  }
});

test('cells keep their keys through a reload, and NaN is read as Python wrote it', () => {
  const text = (...sources: string[]) =>
    `{"x": [NaN, -Infinity], "cells": [${sources.map((source) => `{"cell_type": "raw", "source": "${source}"}`).join()}]}`;
  const before = readSheet(text('[NaN]', 'b', 'c')).cells;
  const after = readSheet(text('b', '[NaN]', 'changed', 'new'), before).cells;
  expect(after.map(({ source }) => source)).toEqual(['b', '[NaN]', 'changed', 'new']);
  expect(after.map(({ key }) => before.findIndex((cell) => cell.key === key))).toEqual([1, 0, 2, -1]);
});

test('a blank file is an empty notebook, and other JSON is none', () => {
  expect(readSheet(inserted(readSheet(''), 0, 'code')).cells[0]?.id).toMatch(/^[\da-f]{8}$/);
  expect(() => readSheet('{"cells": [')).toThrow(SyntaxError);
  expect(() => readSheet('null')).toThrow('no list of cells');
  expect(() => readSheet('{"nbformat": 3}')).toThrow('nbformat 3');
  expect(() => readSheet('{"cells": [7]}')).toThrow('Cell 1');
});

test('outputs are shown in their richest safe form', () => {
  const stream = (text: string) => ({ output_type: 'stream', name: 'stdout', text });
  const data = { 'application/javascript': 'alert(1)' };
  expect(outputsOf([stream('a'), stream('b'), { data }, { data: { 'image/png': ['QQ\n', '=='] } }])).toEqual([
    { kind: 'text', text: 'ab' },
    { kind: 'unknown', types: 'application/javascript' },
    { kind: 'image', source: 'data:image/png;base64,QQ==', text: '' },
  ]);
  expect(showsSomething('<div><script>plot()</script><style>a {}</style></div>')).toBe(false);
});

test('Markdown keeps its TeX, and finds its attachments', () => {
  const text = '$a_1 < b_2$ costs $5 or $6\n\n$$\nx\n- y\n$$\n\n![](<attachment:a b.png>) `attachment:a`';
  const nodes = renderCell(text, { 'a b.png': { 'image/png': 'QQ==' } });
  expect([...nodes.querySelectorAll('code')].map(({ textContent }) => textContent)).toEqual([
    'a_1 < b_2',
    '\nx\n- y\n',
    'attachment:a',
  ]);
  expect(nodes.querySelector('img')?.dataset.address).toBe('data:image/png;base64,QQ==');
});

test('a diff leaves out the data of images, and nothing else', () => {
  const data = 'QUJD'.repeat(100);
  expect(withoutImageData('a.ipynb', `"image/png": "${data}\\n", "source": "${data}"`)).toBe(
    `"image/png": "${data.slice(0, 24)}…", "source": "${data}"`,
  );
});

test('the difference of long texts is as narrow as that of short ones', () => {
  const [head, tail] = ['a'.repeat(9000), 'b'.repeat(9000)];
  expect(difference(`${head}x${tail}`, `${head}yz${tail}`)).toEqual({ from: 9000, to: 9001, insert: 'yz' });
  expect(difference(head, head + head)).toEqual({ from: 9000, to: 9000, insert: head });
});
