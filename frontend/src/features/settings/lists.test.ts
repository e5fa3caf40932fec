import { expect, test } from 'vitest';
import type { LayerValue } from '$lib/backend';
import { itemsOf, storedItems } from './lists';

const values: LayerValue[] = [
  { layer: 'default', value: '' },
  { layer: 'user', value: '["a","b, c"]' },
  { layer: 'project', value: '["file"]', source: '.transom/settings.json' },
  { layer: 'project', value: '["mine"]' },
  { layer: 'environment', value: '["flag"]', source: '--set' },
];

test('the layers add up, and only stored items can be removed', () => {
  expect(itemsOf({ values }).map(({ text, layer, removable }) => [text, layer, removable])).toEqual([
    ['a', 'user', true],
    ['b, c', 'user', true],
    ['file', 'project', false],
    ['mine', 'project', true],
    ['flag', 'environment', false],
  ]);
});

test('the items of the project’s file are never copied into the project layer', () => {
  expect(storedItems({ values }, 'project')).toEqual(['mine']);
  expect(storedItems({ values }, 'session')).toEqual([]);
});

test('a value that is no list shows as it is stored', () => {
  expect(storedItems({ values: [{ layer: 'user', value: '["a' }] }, 'user')).toEqual(['["a']);
});
