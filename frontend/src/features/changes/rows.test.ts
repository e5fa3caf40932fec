import { describe, expect, it } from 'vitest';
import { emphasise } from './colour';
import { lineOf, messageFor, quoteOf } from './comments';
import { linesOf, placeOf, rowsOf } from './rows';

const text = (length) => Array.from({ length }, (_, index) => `line ${index + 1}\n`).join('');
const hunk = (oldStart, oldEnd, newStart, newEnd) => ({
  id: `h${oldStart}`,
  oldStart,
  oldEnd,
  newStart,
  newEnd,
  kept: false,
});

function outline(file, layout = 'inline', wanted = () => false) {
  const words = (row) =>
    ({
      line: `${row.old ?? ''}:${row.new ?? ''}`,
      gap: `(${row.lines?.length})`,
      hunk: '@',
      remark: row.text,
    })[row.kind];
  return rowsOf(file, layout, wanted).map(words).join(' ');
}

describe('the rows of a file', () => {
  const file = { before: text(20), after: text(21), hunks: [hunk(9, 10, 9, 11)] };

  it('fold all but three lines around a hunk', () => {
    expect(outline(file)).toBe('(6) 7:7 8:8 9:9 @ 10: :10 :11 11:12 12:13 13:14 (7)');
  });

  it('pair the sides when they lie side by side', () => {
    expect(outline(file, 'split')).toContain('@ 10:10 :11 11:12');
  });

  it('show a line that is wanted, and never fold a single one', () => {
    expect(outline(file, 'inline', (old) => old === 19)).toMatch(/13:14 \(5\) 19:20 20:21$/);
  });

  it('show a line between two close hunks once', () => {
    const hunks = [hunk(0, 1, 0, 0), hunk(3, 3, 2, 3)];
    expect(outline({ before: text(3), after: text(3), hunks })).toBe('@ 1: 2:1 3:2 @ :3');
  });

  it('say when only the last line break differs', () => {
    const rows = outline({ before: 'a\n', after: 'a', hunks: [hunk(0, 1, 0, 1)] });
    expect(rows).toBe('@ 1: :1 The file no longer ends with a line break.');
  });

  it('have no line after the last line break', () => {
    expect(['', '\n', 'a\nb'].map(linesOf)).toEqual([[], [''], ['a', 'b']]);
  });

  it('name the place of a hunk', () => {
    const hunks = [hunk(0, 1, 0, 0), hunk(4, 5, 4, 4), hunk(4, 5, 4, 5), hunk(4, 5, 4, 9)];
    expect(hunks.map(placeOf)).toEqual(['At the start', 'After line 4', 'Line 5', 'Lines 5–9']);
  });
});

it('emphasises a stretch across spans, and keeps their colours', () => {
  const spans = [
    { text: 'abc', classes: 'x' },
    { text: 'def', classes: 'y' },
  ];
  const parts = emphasise(spans, [[2, 4]], '!').map(({ text, classes }) => `${text} ${classes}`);
  expect(parts).toEqual(['ab x', 'c x !', 'd y !', 'ef y']);
});

describe('a comment', () => {
  const comment = { id: 1, path: 'b.go', side: 'new', line: 4, quote: 'x', text: 'Why?' };

  it('follows its line to the nearest with the same text', () => {
    expect(lineOf(comment, ['x', '', '', '', 'x'])).toBe(5);
    expect(lineOf(comment, ['x'])).toBe(1);
    expect(lineOf(comment, ['', '', '', 'y'])).toBeUndefined();
  });

  it('quotes the start of a long line, in whole characters', () => {
    const long = `a${'😀'.repeat(500)}`;
    expect(quoteOf(long)).toBe(`a${'😀'.repeat(149)}…`);
    expect(lineOf({ ...comment, quote: quoteOf(long) }, [long])).toBe(1);
  });

  it('goes to the agent with its place and its line', () => {
    const removed = { ...comment, path: 'a.go', side: 'old', text: 'Keep it.' };
    expect(messageFor([comment, removed])).toBe(
      'Comments on your changes:\n\na.go:4 (before your change)\n> x\nKeep it.\n\nb.go:4\n> x\nWhy?',
    );
  });
});
