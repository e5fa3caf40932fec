import { expect, test } from 'vitest';
import { matchesShortcut, shortcutLabel } from './shortcut';

const press = (init: KeyboardEventInit) => new KeyboardEvent('keydown', init);

test('Mod is Ctrl, or Cmd on macOS', () => {
  const ctrlS = press({ code: 'KeyS', ctrlKey: true });
  const cmdS = press({ code: 'KeyS', metaKey: true });
  expect([ctrlS, cmdS].map((key) => matchesShortcut(key, 'Mod+KeyS', false))).toEqual([true, false]);
  expect([ctrlS, cmdS].map((key) => matchesShortcut(key, 'Mod+KeyS', true))).toEqual([false, true]);
});

test('the physical key counts, whatever the layout types', () => {
  expect(matchesShortcut(press({ code: 'KeyS', key: 'ы', ctrlKey: true }), 'Mod+KeyS', false)).toBe(true);
});

test('an extra modifier makes another shortcut', () => {
  expect(matchesShortcut(press({ code: 'KeyS', ctrlKey: true, altKey: true }), 'Mod+KeyS', false)).toBe(
    false,
  );
});

test.each([
  ['Mod+Shift+KeyE', 'Ctrl+Shift+E', '⇧⌘E'],
  ['Mod+Comma', 'Ctrl+,', '⌘,'],
  ['Ctrl+Tab', 'Ctrl+Tab', '⌃Tab'],
])('%s is written %s, and %s on macOS', (shortcut, elsewhere, mac) => {
  expect([shortcutLabel(shortcut, false), shortcutLabel(shortcut, true)]).toEqual([elsewhere, mac]);
});
