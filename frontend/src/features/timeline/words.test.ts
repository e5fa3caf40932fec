import { expect, it } from 'vitest';
import {
  argumentsOf,
  fileOf,
  outcomeOf,
  revealHidden,
  splitAround,
  summaryBesideCommand,
  summaryOf,
  summaryOfReads,
  timeOf,
} from './words';

const call = (name, path?) => ({ name, intent: { path } });

it('sums up reads', () => {
  const reads = [call('file_read', 'a'), call('file_read', 'a'), call('file_read', 'b'), call('search')];
  expect(summaryOfReads(reads)).toBe('Read 2 files, 1 search');
  expect(summaryOfReads([call('search'), call('search')])).toBe('Ran 2 searches');
});

it.each([
  ['search_tools', 'Looked up mcp__db__run-sql, git_log', 'Looked up run-sql (db), git_log'],
  ['mcp__db__run-sql', 'Call to mcp__db__run-sql', 'Call run-sql on db'],
  ['shell', 'Ran echo mcp__a__b', 'Ran echo mcp__a__b'],
])('names a server’s tool in words: %s', (name, summary, words) => {
  expect(summaryOf({ name, result: { display: { summary } } })).toBe(words);
});

it('counts the time of parallel calls once', () => {
  const ran = (startedAt, durationMs) => ({ startedAt, result: { durationMs } });
  expect(timeOf([ran(1000, 50), ran(1010, 20), ran(1040, 20), ran(5000, 5)])).toBe(65);
});

it('links only files that can be opened', () => {
  expect(fileOf(call('file_read', 'a.go'))).toBe('a.go');
  expect(fileOf(call('dir_list', 'src'))).toBeUndefined();
  expect(fileOf({ name: 'file_read', intent: { path: '/etc/hosts', outside: true } })).toBeUndefined();
  expect(splitAround('Read ad, lines 1–2', 'ad')).toEqual(['Read ', 'ad', ', lines 1–2']);
});

it('finds a path that a translation puts first, or after no space', () => {
  expect(splitAround('a.go 已读取', 'a.go')).toEqual(['', 'a.go', ' 已读取']);
  expect(splitAround('读取a.go', 'a.go')).toEqual(['读取', 'a.go', '']);
  expect(splitAround('Read data.go', 'a.go')).toEqual(['Read data.go', '', '']);
});

it('shortens only the summaries that repeat the command', () => {
  expect(summaryBesideCommand('Ran make all', 'make all')).toBe('Ran a command');
  expect(summaryBesideCommand('Started make in the background', 'make')).toBe(
    'Started a command in the background',
  );
  expect(summaryBesideCommand('Switch to the branch fix', 'git switch fix')).toBe('Switch to the branch fix');
});

it('tells how a call ended', () => {
  const ended = (outcome, exitCode?) => outcomeOf({ result: { outcome, display: { exitCode } } });
  expect([ended('ok', 0), ended('failed', 2), ended('failed', -1), ended('denied')]).toEqual([
    '',
    'Exit 2',
    'Failed',
    'Denied',
  ]);
});

it('lists arguments by name, or as written if they are broken', () => {
  expect(argumentsOf({ arguments: '{"path":"a","edits":[{"search":"x\\ny"}]}' })).toEqual([
    ['path', 'a'],
    ['edits.0.search', 'x\ny'],
  ]);
  expect(argumentsOf({ arguments: '{"path":' })).toEqual([['arguments', '{"path":']]);
});

it('spells out characters that hide text', () => {
  expect(revealHidden('ls\u202e\r\t日本\n')).toBe('ls‹U+202E›‹U+000D›\t日本\n');
});
