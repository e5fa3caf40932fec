import { expect, test } from 'vitest';
import { describeOverride, isStoredIn, overrideOf, valueAt } from './layers';

const fromEnvironment = { layer: 'environment', value: 'big', source: 'TRANSOM_MODEL' };
const setting = {
  kind: 'text',
  values: [
    { layer: 'default', value: 'tiny' },
    { layer: 'project', value: 'small', source: '.transom/settings.json' },
    { layer: 'session', value: 'medium' },
    fromEnvironment,
  ],
};
const editable = ['user', 'project', 'session'];

test('a layer shows its own value, or the nearest below', () => {
  expect(editable.map((layer) => valueAt(setting, layer))).toEqual(['tiny', 'small', 'medium']);
});

test('a value from the project’s file can’t be reset', () => {
  expect(editable.filter((layer) => isStoredIn(setting, layer))).toEqual(['session']);
});

test('the highest layer is the one that overrides', () => {
  expect(overrideOf(setting, 'user')).toBe(fromEnvironment);
  expect(overrideOf(setting, 'environment')).toBeUndefined();
});

test('an override names its source, and its value unless that is secret', () => {
  expect(describeOverride(setting, fromEnvironment)).toBe('Overridden by TRANSOM_MODEL: big');
  expect(describeOverride({ kind: 'secret' }, { layer: 'session', value: 'sk-1' })).toBe(
    'Overridden by the session layer',
  );
});
