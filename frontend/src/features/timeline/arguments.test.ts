import { expect, it } from 'vitest';
import { argumentsInBrief, fieldsOf } from './arguments';

it('shows every field as it will be sent', () => {
  const json = String.raw`{"id": 9007199254740993, "id":1, "text":"a\n\"b\", {c}", "none":"", "in":{"ids":[],"x":[1,"]"]}}`;
  expect(fieldsOf(json)).toEqual([
    ['id', '9007199254740993'],
    ['id', '1'],
    ['text', 'a\n"b", {c}'],
    ['none', '""'],
    ['in', '{"ids": [], "x": [1, "]"]}'],
  ]);
});

it.each([
  ['', ''],
  [' {} ', ''],
  ['{"a":"x\\n y\\n","b":null}', 'a: x y, b: null'],
  ['[1]', '[1]'],
  ['{"a":', '{"a":'],
])('puts %j on one line', (json, brief) => expect(argumentsInBrief(json)).toBe(brief));
