import { expect, test } from 'vitest';
import { matchesShortcut, shortcutLabel, shortcutOf, tidyShortcut } from './shortcut';

const press = (init: KeyboardEventInit) => new KeyboardEvent('keydown', init);

test('Mod is Ctrl, or Cmd on macOS', () => {
  const ctrlS = press({ code: 'KeyS', ctrlKey: true });
  const cmdS = press({ code: 'KeyS', metaKey: true });
  expect([ctrlS, cmdS].map((key) => matchesShortcut(key, 'Mod+KeyS', false))).toEqual([true, false]);
  expect([ctrlS, cmdS].map((key) => matchesShortcut(key, 'Mod+KeyS', true))).toEqual([false, true]);
});

test.each([
  ['a', 'KeyQ', 'Mod+KeyA'],
  [',', 'KeyW', 'Mod+Comma'],
  ["'", 'KeyQ', undefined],
])('in a Latin layout, %s in the place of %s is %s', (key, code, shortcut) => {
  const event = press({ key, code, ctrlKey: true });
  const all = ['Mod+KeyQ', 'Mod+KeyW', 'Mod+KeyA', 'Mod+Comma'];
  expect(all.find((each) => matchesShortcut(event, each, false))).toBe(shortcut);
});

test('a letter typed with AltGr is no shortcut', () => {
  const event = press({ key: 'ś', code: 'KeyS', ctrlKey: true, altKey: true, modifierAltGraph: true });
  expect(matchesShortcut(event, 'Mod+Alt+KeyS', false)).toBe(false);
});

test('in other layouts the key’s place counts', () => {
  expect(matchesShortcut(press({ code: 'KeyS', key: 'ы', ctrlKey: true }), 'Mod+KeyS', false)).toBe(true);
});

test.each([
  ['.', 'Slash', 'Mod+Slash'],
  ['ю', 'Period', 'Mod+Period'],
  ['ё', 'Backquote', 'Mod+Backquote'],
  ['&', 'Digit1', 'Mod+Digit1'],
  ['Control', 'ControlLeft', ''],
])('Ctrl with %s in the place of %s makes “%s”', (key, code, shortcut) => {
  expect(shortcutOf(press({ key, code, ctrlKey: true }), false)).toBe(shortcut);
});

test('a typed shortcut is read in any case and spacing', () => {
  const typed = ['ctrl + shift + s', 'MOD+KEYS', 'alt+arrowleft', 'mod+1', 'f12', ''];
  expect(typed.map(tidyShortcut)).toEqual([
    'Ctrl+Shift+KeyS',
    'Mod+KeyS',
    'Alt+ArrowLeft',
    'Mod+Digit1',
    'F12',
    '',
  ]);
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
