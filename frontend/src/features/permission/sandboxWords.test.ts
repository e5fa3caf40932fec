import { expect, test } from 'vitest';
import { describeAuto, describeSandbox } from './sandboxWords';

const on = { name: 'bubblewrap', note: '', wanted: true, network: false };
const missing = { ...on, name: '', note: 'Install bubblewrap.' };

test('a sandbox is on, off, or wanted and missing', () => {
  expect(describeSandbox(on)).toMatchObject({ standing: 'on', label: 'Sandbox on: bubblewrap, network off' });
  expect(describeSandbox({ ...on, wanted: false }).standing).toBe('off');
  expect(describeSandbox(missing)).toEqual({
    standing: 'missing',
    label: 'No sandbox',
    detail: 'Commands can change anything that you can. Install bubblewrap.',
  });
});

test('auto mode is called sandboxed only where it would be', () => {
  expect(describeAuto({ ...on, wanted: false }, 'auto').safe).toBe(true);
  expect(describeAuto(on, 'off').safe).toBe(false);
  expect(describeAuto(missing, 'on').safe).toBe(false);
  expect(describeAuto(undefined, 'auto').safe).toBe(false);
});
