import { describe, expect, it } from 'vitest';
import { stepsOf } from '$features/rewind/steps';
import { changesOf } from '$features/timeline/changed';
import { argumentsOf, explanationOf } from '$features/timeline/words';
import { lastCall, latestOf, unfolded } from './entries';
import { applyEvent } from './projection';
import { emptyTranscript, isUnfinished } from './transcript';

const usage = { inputTokens: 0, cost: 0 };
const none = { manifest: '', count: 0 };

class Log {
  transcript = emptyTranscript();

  get outline() {
    const words = (entry) => (entry.kind === 'fold' ? `[${entry.entries.map(words).join(' ')}]` : entry.kind);
    return this.transcript.entries.map(words).join(' ');
  }

  get call() {
    return lastCall(this.transcript.entries, () => true);
  }

  add(type, data = {}) {
    const id = this.transcript.lastId + 1;
    applyEvent(this.transcript, { id, time: new Date(id).toISOString(), type, data });
    return id;
  }

  ask(text) {
    const id = this.add('run_started');
    this.add('user_message', { text });
    return id;
  }

  /** A step that plans one call, named after it. */
  plan(name, written = {}) {
    const step = this.transcript.step + 1;
    const id = this.add('request_sent', { step, size: { tokens: step * 100, prefix: 0, tail: 0 } });
    const calls = [{ id: `c${step}`, name, arguments: JSON.stringify(written) }];
    this.add('assistant_message', { step, text: '', calls, finish: 'stop', usage });
    return id;
  }

  step(name, written?) {
    const id = this.plan(name, written);
    const callId = `c${this.transcript.step}`;
    this.add('tool_started', { callId, intent: { summary: name } });
    this.add('tool_result', { callId, outcome: 'ok', display: {} });
    return id;
  }

  run(text, status) {
    const id = this.ask(text);
    this.step('shell');
    this.add('notebook_updated', { content: text });
    this.add('run_ended', { status });
    return id;
  }

  rewind(from, more = {}) {
    return this.add('rewound', { from, conversation: true, changes: none, ...more });
  }
}

describe('a rewind', () => {
  it('folds rows away, and the notebook, the size and the last ending follow', () => {
    const log = new Log();
    log.run('first', 'cancelled');
    const rewound = log.rewind(log.run('second', 'done'));
    expect(log.outline).toBe('user calls ending [user calls ending] rewind');
    expect(log.transcript).toMatchObject({ notebook: 'first', size: { tokens: 100 }, overviewId: rewound });
    expect(latestOf(log.transcript.entries).status).toBe('cancelled');
    expect(isUnfinished(log.transcript)).toBe(true);
    expect(stepsOf(log.transcript.entries, 2)).toEqual([{ step: 1, label: 'You: first', asked: true }]);
  });

  it('is undone by taking out all that came since, and that can be undone too', () => {
    const log = new Log();
    const first = log.rewind(log.run('old', 'done'));
    log.run('new', 'done');
    const undone = () => unfolded(log.transcript.entries).flatMap((entry) => entry.undone ?? []);
    const second = log.rewind(first, { undoes: first });
    expect(log.outline).toBe('user calls ending [rewind user calls ending] rewind');
    expect([log.transcript.notebook, undone()]).toEqual(['old', [true, false]]);
    log.rewind(second, { undoes: second });
    expect(log.outline).toBe('[user calls ending] rewind user calls ending [rewind] rewind');
    expect([log.transcript.notebook, undone()]).toEqual(['new', [false, true, false]]);
  });

  it('of files alone leaves the conversation', () => {
    const log = new Log();
    log.rewind(log.run('first', 'done'), { conversation: false });
    expect(log.outline).toBe('user calls ending rewind');
    expect(isUnfinished(log.transcript)).toBe(false);
  });

  it('cuts a run of reads where its step began', () => {
    const log = new Log();
    log.ask('look');
    const [, second] = [1, 2, 3].map(() => log.step('file_read'));
    log.add('run_ended', { status: 'done' });
    log.rewind(second);
    expect(log.outline).toBe('user calls [calls ending] rewind');
    const steps = unfolded(log.transcript.entries).flatMap(({ calls }) =>
      calls ? [calls.map(({ step }) => step)] : [],
    );
    expect(steps).toEqual([[1], [2, 3]]);
    expect(isUnfinished(log.transcript)).toBe(true);
  });

  it('takes back edits of the context', () => {
    const log = new Log();
    const target = log.add('history_archived', {
      through: 0,
      brief: 'b',
      detailed: 'as written',
      before: 9,
      after: 1,
    });
    const from = log.add('context_edited', { edit: 'module', name: 'role', text: 'mine' });
    log.add('context_edited', { edit: 'summary', target, text: 'edited' });
    log.add('context_edited', { edit: 'undo', target });
    log.rewind(from);
    expect(log.transcript.modules).toEqual({});
    expect(log.transcript.archives).toEqual([{ eventId: target, through: 0 }]);
    expect(log.transcript.entries[0]).toMatchObject({ undone: false, summary: { detailed: 'as written' } });
  });
});

it('a review shows its undos, and marks one that is redone', () => {
  const log = new Log();
  log.add('changes_reviewed', { action: 'keep', changes: none });
  const target = log.add('changes_reviewed', { action: 'undo', changes: none });
  log.add('changes_reviewed', { action: 'redo', target, changes: none });
  expect(log.transcript.entries).toMatchObject([{ kind: 'undo', redone: true }]);
});

describe('a call', () => {
  it('gathers what its background job changes later', () => {
    const log = new Log();
    log.step('shell');
    const job = log.call;
    log.step('file_read');
    for (const paths of [['a'], ['a', 'b']])
      log.add('files_changed', {
        callId: 'c1',
        changes: { count: paths.length, files: paths.map((path) => ({ path })) },
      });
    expect(log.outline).toBe('calls calls');
    expect(changesOf(job)).toEqual({ count: 2, files: [{ path: 'a' }, { path: 'b' }], uncovered: [] });
  });

  it.each([{ limit: 3 }, '{"limit":3}'])('through call_tool shows as the inner one: %j', (given) => {
    const log = new Log();
    log.step('call_tool', { name: 'git_log', arguments: given });
    expect(log.call).toMatchObject({ name: 'git_log', deferred: true });
    expect(argumentsOf(log.call)).toEqual([['limit', '3']]);
  });

  it('that a rule refused keeps its intent and gives the reason', () => {
    const log = new Log();
    log.plan('shell');
    const refusal = {
      outcome: 'denied',
      content: 'For the model.',
      ruling: { by: 'rule', reason: 'A rule denies it.' },
    };
    log.add('tool_result', { callId: 'c1', ...refusal, intent: { command: 'rm x' } });
    expect([log.call.intent.command, explanationOf(log.call)]).toEqual(['rm x', 'A rule denies it.']);
  });
});
