import { expect, test } from 'vitest';
import { loadLanguageFor, loadLanguageNamed } from './languages';

test.each([
  ['cart/cart.go', 'go'],
  ['OLD/MAIN.PY', 'python'],
  ['App.svelte', 'html'],
  ['notes.unknown', undefined],
])('%s is highlighted as %s', async (path, name) => {
  expect((await loadLanguageFor(path))?.language.name).toBe(name);
});

test.each(['python', 'Python', 'py'])('a fence marked %s is Python', async (name) => {
  expect((await loadLanguageNamed(name))?.language.name).toBe('python');
});
