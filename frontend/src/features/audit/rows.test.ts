import { expect, test } from 'vitest';
import type { Entry } from '$features/session/entries';
import type { AuditEntry } from '$lib/backend';
import { filterAudit, marksOf, rowEventOf, verdictOf } from './rows';

const base = {
  eventId: 1,
  time: '',
  step: 1,
  callId: 'c',
  outcome: 'ok',
  files: [],
} satisfies Partial<AuditEntry>;
const edit: AuditEntry = {
  ...base,
  summary: 'Edit cart.js',
  ruling: { by: 'user', reason: '' },
  amended: 'hunks',
};
const build: AuditEntry = {
  ...base,
  summary: 'Run make',
  ruling: { by: 'rule', reason: '', rule: 'shell(make)', layer: 'project' },
  sandboxed: true,
  files: [{ path: 'out/Cart.o', kind: 'created' }],
};
const refusal: AuditEntry = {
  ...base,
  summary: 'Run rm',
  outcome: 'denied',
  ruling: { by: 'mode', reason: '' },
};
const rewind: AuditEntry = {
  ...edit,
  callId: undefined,
  outcome: undefined,
  amended: undefined,
  summary: 'Rewind',
};
const all = [edit, build, refusal, rewind];

test('an entry says who decided, and how it went', () => {
  expect(all.map(verdictOf)).toEqual([
    'Allowed by you',
    'Allowed by a rule',
    'Denied by the mode',
    'Done by you',
  ]);
  expect(all.map(marksOf)).toEqual([['Allowed in part'], ['Sandboxed'], [], []]);
  expect(marksOf({ ...build, outcome: undefined })).toEqual(['Running', 'Sandboxed']);
});

test('the filters add up, and text matches files, rules and verdicts', () => {
  expect(filterAudit(all, 'user', '')).toEqual([edit, rewind]);
  expect(filterAudit(all, '', 'cart')).toEqual([edit, build]);
  expect(filterAudit(all, 'rule', 'cart project')).toEqual([build]);
  expect(filterAudit(all, '', 'denied')).toEqual([refusal]);
});

test('an entry leads to its own call, also when ids repeat', () => {
  const row = (eventId: number): Entry => ({
    kind: 'calls',
    key: `${eventId}`,
    eventId,
    reads: false,
    calls: [{ id: 'c', name: 'shell', arguments: '', key: `${eventId}`, output: '' }],
  });
  const timeline = [row(10), row(20), row(30)];
  expect(rowEventOf({ ...edit, eventId: 22 }, timeline)).toBe(20);
  expect(rowEventOf({ ...rewind, eventId: 25 }, timeline)).toBe(25);
});
