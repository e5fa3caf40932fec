import { expect, test, vi } from 'vitest';
import { byPlace, goesToWindow, isAnswer } from './keys';
import { findLinks } from './links';
import { Wire } from './wire';

const calls = vi.hoisted(() => [] as { data: string; finish: () => void }[]);
vi.mock('$lib/backend', () => ({
  backend: {
    terminal: {
      Write: (_: string, data: string) => new Promise<void>((finish) => calls.push({ data, finish })),
    },
  },
}));

test.each([
  ['./a/b.go:12:3: undefined: x', { path: './a/b.go', line: 12, column: 3, start: 0, end: 13 }],
  ['  File "my app/main.py", line 7, in <module>', { path: 'my app/main.py', line: 7 }],
  ['src/a.ts(4,10): error TS2322', { path: 'src/a.ts', line: 4, column: 10 }],
  ['    at run (file:///srv/a.mjs:5:9)', { path: '/srv/a.mjs', line: 5, column: 9 }],
  [String.raw`C:\shop\a.cs:3`, { path: String.raw`C:\shop\a.cs`, line: 3 }],
  ['run.sh: line 3: oops', { path: 'run.sh', line: 3 }],
  ['[app/[id]/page.tsx:2]', { path: 'app/[id]/page.tsx', line: 2 }],
  ['See 文档/план.md.', { path: '文档/план.md', end: 14 }],
  ['(at http://localhost:3000/a?b=1).', { url: 'http://localhost:3000/a?b=1' }],
  ['https://example.com/Go_(game), and', { url: 'https://example.com/Go_(game)' }],
])('%s has a link', (text, link) => {
  expect(findLinks(text)).toContainEqual(expect.objectContaining(link));
});

const press = (key: string, code: string, held = 'ctrl') => ({
  key,
  code,
  ctrlKey: held.includes('ctrl'),
  altKey: held.includes('alt'),
  shiftKey: held.includes('shift'),
  metaKey: false,
});

test('the shell keeps its keys, in any layout', () => {
  expect(goesToWindow('tab.close', press('w', 'KeyW'))).toBe(false);
  expect(goesToWindow('window.quit', press('й', 'KeyQ'))).toBe(false);
  expect(goesToWindow('focus.menu', press('F10', 'F10', ''))).toBe(false);
  expect(goesToWindow('view.toggleBottom', press('j', 'KeyJ'))).toBe(true);
  expect(goesToWindow('view.explorer', press('E', 'KeyE', 'ctrl shift'))).toBe(true);
  expect(byPlace(press('с', 'KeyC'), false)).toBe('\x03');
  expect(byPlace(press('х', 'BracketLeft'), false)).toBe('\x1b');
  expect(byPlace(press('и', 'KeyB', 'alt'), false)).toBe('\x1bb');
  expect(byPlace(press('с', 'KeyC', ''), false)).toBeUndefined();
  expect(byPlace(press('a', 'KeyQ'), false)).toBeUndefined();
});

test('answers to a program are told from keys', () => {
  expect(['\x1b[12;1R', '\x1b[?1;2c', '\x1b]11;rgb:0/0/0\x1b\\'].map(isAnswer)).not.toContain(false);
  expect(['c', '\x1b', '\x1b[A', '\x1b[3~', '\x1bP'].map(isAnswer)).not.toContain(true);
});

test('input waits for the call before it, and then goes as one', async () => {
  const wire = new Wire('id', () => Promise.resolve());
  wire.sendText('a');
  await vi.waitFor(() => expect(calls).toHaveLength(1));
  wire.sendText('я');
  wire.sendBytes('\xff');
  await new Promise((later) => setTimeout(later));
  expect(calls).toHaveLength(1);
  calls[0]?.finish();
  await vi.waitFor(() => expect(calls.map(({ data }) => atob(data))).toEqual(['a', '\xd1\x8f\xff']));
});
