import { expect, test } from 'vitest';
import type { FileHits, TextHit } from '$lib/backend';
import { expand } from './expand';
import { afterEditing, afterReplacing, resultOf, withEdits } from './results';

const hit: TextHit = {
  line: 1,
  column: 1,
  from: 0,
  before: '',
  text: 'ab-CD',
  after: '',
  groups: ['ab', 'CD', ''],
};

test.each([
  ['$2_$1$3', 'CD_ab'],
  ['$& $0', 'ab-CD ab-CD'],
  ['$$1 $10 $7 $x', '$1 ab0 $7 $x'],
  ['\\u$1 \\U$1 \\l$2 \\u\\L$2', 'Ab AB cD Cd'],
  ['a\\n\\t\\\\n\\d', 'a\n\t\\n\\d'],
])('%s becomes %s, but only after a regular expression', (replacement, expanded) => {
  expect(expand(replacement, hit, true)).toBe(expanded);
  expect(expand(replacement, hit, false)).toBe(replacement);
});

/** The hits of "cat" in a text whose lines are parted by spaces. */
function cats(text: string): FileHits {
  const hits = [...text.matchAll(/cat(\S*)/g)].map(({ index, 1: after = '' }) => ({
    ...hit,
    from: index,
    text: 'cat',
    after,
  }));
  return { path: 'a', version: text, hits };
}

const old = resultOf(cats('cat1 cat2 cat3'));
const withoutSecond = { ...old, hits: old.hits.toSpliced(1, 1) };
const ends = ({ hits }: FileHits) => hits.map(({ after }) => after);

test('a replacement makes no new hit, and brings no dismissed one back', () => {
  const edits = [{ from: 0, to: 3, text: 'bobcat' }];
  const text = withEdits('cat1 cat2 cat3', edits);
  expect(text).toBe('bobcat1 cat2 cat3');
  expect(ends(afterReplacing(withoutSecond, edits, cats(text)))).toEqual(['3']);
});

test('a dismissed hit stays out while its file is edited', () => {
  expect(ends(afterEditing(withoutSecond, cats('x cat1 cat22 cat3')))).toEqual(['1', '3']);
  expect(ends(afterEditing(withoutSecond, cats('cat0 cat1 cat2 cat3')))).toEqual(['0', '1', '3']);
});
