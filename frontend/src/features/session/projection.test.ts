import { describe, expect, it } from 'vitest';
import { maxFoldedReads, maxLiveOutput } from './calls';
import { canUndo } from './context';
import { latestOf, locate } from './entries';
import { applyDelta, applyEvent } from './projection';
import { emptyTranscript, waitingCall } from './transcript';

const usage = { inputTokens: 100, cachedTokens: 0, cost: 0.25 };
const size = { tokens: 50, basis: 'estimated', prefix: 20, history: 25, tail: 5 };
const problem = { code: 'server', cause: 'It failed.', remedy: 'Try again.' };

class Log {
  transcript = emptyTranscript();
  id = 0;

  constructor() {
    this.add('run_started');
    this.add('user_message', { text: 'Go' });
    this.add('request_sent', { step: 1, size });
  }

  get kinds() {
    return this.transcript.entries.map(({ kind }) => kind);
  }

  get last() {
    return this.transcript.entries.at(-1);
  }

  add(type, data = {}) {
    const id = ++this.id;
    applyEvent(this.transcript, { id, parent: id - 1, time: new Date(id * 1000).toISOString(), type, data });
    return id;
  }

  delta(kind, text, callId?) {
    applyDelta(this.transcript, { session: 's', kind, text, callId });
  }

  reply(text, ...names) {
    const calls = names.map((name, index) => ({ id: `c${index}`, name, arguments: '{}' }));
    return this.add('assistant_message', { step: 1, text, calls, finish: 'stop', usage });
  }

  run(callId, effect = 'read') {
    this.add('tool_started', { callId, intent: { effect } });
    return this.add('tool_result', { callId, outcome: 'ok' });
  }
}

describe('extensions', () => {
  const hooksOf = (call) => call.hooks?.map(({ ran }) => ran.event);

  it('show progress on the call, and never as a reply', () => {
    const log = new Log();
    log.delta('progress', 'stray', 'c0');
    log.reply('', 'mcp__a__b');
    log.add('tool_started', { callId: 'c0', intent: { effect: 'call' } });
    log.delta('progress', '1 of 2', 'c0');
    log.delta('progress', '2 of 2', 'c0');
    expect(log.kinds).toEqual(['user', 'calls']);
    expect(log.last.calls[0].progress).toBe('2 of 2');
    log.add('tool_result', { callId: 'c0', outcome: 'ok' });
    log.delta('progress', 'late', 'c0');
    expect(log.last.calls[0].progress).toBeUndefined();
  });

  it('keep hooks with their own calls, whose reads still fold', () => {
    const log = new Log();
    log.reply('', 'file_read', 'file_read');
    log.add('hook_ran', { callId: 'c1', event: 'PreToolUse' });
    log.run('c0');
    log.add('tool_started', { callId: 'c1', intent: { effect: 'read' } });
    log.add('hook_ran', { callId: 'c1', event: 'PostToolUse' });
    log.add('tool_result', { callId: 'c1', outcome: 'ok' });
    log.reply('', 'file_read', 'file_read');
    log.run('c1');
    expect(log.last.calls.map(hooksOf)).toEqual([undefined, ['PreToolUse', 'PostToolUse'], undefined]);
    log.add('hook_ran', { event: 'Stop' });
    expect(log.kinds).toEqual(['user', 'calls', 'hook']);
  });

  it('let a skill’s own command wait for permission', () => {
    const log = new Log();
    log.reply('', 'skill');
    log.add('tool_started', { callId: 'c0', intent: { effect: 'none' } });
    log.add('skill_loaded', { name: 'release' });
    log.add('tool_result', { callId: 'c0', outcome: 'ok' });
    expect(log.last.calls[0].skill.name).toBe('release');
    log.add('skill_commands_started', { calls: [{ id: 'c0', name: 'shell', arguments: '{}' }] });
    log.add('permission_requested', { callId: 'c0', intent: { effect: 'run' }, reason: 'It runs.' });
    expect(waitingCall(log.transcript)).toMatchObject({ name: 'shell', ofSkill: true });
  });
});

describe('a reply', () => {
  it('streams into one row, which the stored message takes over', () => {
    const log = new Log();
    log.delta('reasoning', 'Hm.');
    log.delta('text', 'Hel');
    log.delta('text', 'lo');
    const { key } = log.last;
    expect(log.last).toMatchObject({ text: 'Hello', reasoning: 'Hm.' });
    log.reply('Hello there');
    log.delta('text', ' late');
    expect(log.kinds).toEqual(['user', 'reply']);
    expect(log.last).toMatchObject({ key, text: 'Hello there', finish: 'stop' });
  });

  it('loses what a failed attempt streamed, and keeps one row for all retries', () => {
    const log = new Log();
    for (const attempt of [1, 2]) {
      log.delta('text', 'void');
      log.add('request_failed', { attempt, maxAttempts: 5, delayMs: 500, problem });
    }
    expect(log.last).toMatchObject({ attempt: 2, retryAt: log.id * 1000 + 500 });
    log.delta('text', 'kept');
    expect(log.kinds).toEqual(['user', 'retry', 'reply']);
    expect(log.last.text).toBe('kept');
  });

  it('is void if the run ends before it is stored', () => {
    const log = new Log();
    log.delta('text', 'void');
    log.add('run_ended', { status: 'error', problem });
    expect(log.kinds).toEqual(['user', 'ending']);
    expect(log.last).toMatchObject({ problem, durationMs: 3000 });
    expect(log.transcript.runningSince).toBeUndefined();
  });

  it('adds to the cost, and one without usage leaves the last count', () => {
    const log = new Log();
    log.reply('a');
    log.reply('b');
    log.add('assistant_message', { text: 'c', finish: 'cancelled', usage: { inputTokens: 0, cost: 0 } });
    expect(log.transcript).toMatchObject({ cost: 0.5, lastUsage: usage });
  });
});

describe('calls', () => {
  it('fold while they only read, also across steps that use the same ids', () => {
    const log = new Log();
    log.reply('', 'file_read', 'search');
    log.run('c0');
    log.run('c1');
    log.reply('', 'dir_list', 'shell', 'file_read');
    log.run('c0');
    log.run('c1', 'run');
    log.run('c2');
    const names = log.transcript.entries.slice(1).map(({ calls }) => calls.map(({ name }) => name));
    expect(names).toEqual([['file_read', 'search', 'dir_list'], ['shell'], ['file_read']]);
    expect(log.transcript.writes).toBe(1);
  });

  it('fold into rows of bounded size', () => {
    const log = new Log();
    for (let step = 0; step <= maxFoldedReads; step++) {
      log.reply('', 'file_read');
      log.run('c0');
    }
    expect(log.transcript.entries.slice(1).map(({ calls }) => calls.length)).toEqual([maxFoldedReads, 1]);
  });

  it('get their own row if they need permission or never start', () => {
    const log = new Log();
    log.reply('', 'file_read', 'file_read', 'file_read');
    log.run('c0');
    log.add('permission_requested', { callId: 'c1', intent: { effect: 'read' }, reason: 'Outside.' });
    expect(waitingCall(log.transcript).id).toBe('c1');
    log.add('permission_decided', { callId: 'c1', allowed: false });
    expect(waitingCall(log.transcript)).toBeUndefined();
    log.add('tool_result', { callId: 'c1', outcome: 'denied' });
    log.add('tool_result', { callId: 'c2', outcome: 'cancelled' });
    const outcomes = log.transcript.entries.slice(1).map(({ calls }) => calls[0].result.outcome);
    expect(outcomes).toEqual(['ok', 'denied', 'cancelled']);
  });

  it('keep only the end of endless output, in whole lines', () => {
    const log = new Log();
    log.reply('', 'shell');
    log.add('tool_started', { callId: 'c0', intent: { effect: 'run' } });
    for (let line = 0; line < 10_000; line++) log.delta('output', `line ${line}\n`, 'c0');
    const { output } = log.last.calls[0];
    expect(output.length).toBeLessThanOrEqual(maxLiveOutput);
    expect(output).toMatch(/^line \d+\n[^]*line 9999\n$/);
  });
});

describe('the context', () => {
  const saving = { cause: 'cost', before: 100, after: 70 };
  const archive = (log, through) =>
    log.add('history_archived', { ...saving, through, brief: 'b', detailed: 'd' });

  it('has the size last sent, then reported, then left by a compaction or its undoing', () => {
    const log = new Log();
    expect(log.transcript.size).toEqual(size);
    log.reply('a');
    expect(log.transcript.size).toEqual({
      tokens: 100,
      basis: 'reported',
      prefix: 40,
      history: 50,
      tail: 10,
    });
    const target = log.add('history_snipped', { ...saving, ids: [2] });
    expect(log.transcript.size).toEqual({
      tokens: 70,
      basis: 'estimated',
      prefix: 40,
      history: 20,
      tail: 10,
    });
    expect(log.transcript.lastUsage).toBeUndefined();
    log.add('context_edited', { edit: 'undo', target });
    expect(log.transcript.size).toMatchObject({ tokens: 100, basis: 'estimated' });
  });

  it('takes the cost of a summary step, but not its size', () => {
    const log = new Log();
    log.add('request_sent', { step: 2, size: { ...size, tokens: 9 }, summary: { through: 2 } });
    expect(log.transcript.summarising).toBe(true);
    log.add('summary_received', { step: 2, usage, problem });
    expect(log.transcript).toMatchObject({ size, cost: 0.25, summarising: false, attemptId: undefined });
    expect(log.kinds).toEqual(['user', 'summaryFailure']);
  });

  it('offers to undo only what still shapes the history', () => {
    const log = new Log();
    const undoable = () => log.transcript.entries.slice(1, 5).map((entry) => canUndo(log.transcript, entry));
    archive(log, 1);
    log.add('history_snipped', { ...saving, ids: [2] });
    log.add('history_snipped', { ...saving, ids: [2, 3] });
    const target = archive(log, 2);
    expect(undoable()).toEqual([false, false, true, true]);
    log.add('context_edited', { edit: 'undo', target });
    expect(undoable()).toEqual([true, true, true, false]);
  });

  it('lets an edit or a command neither split a reply nor hide how the run ended', () => {
    const log = new Log();
    log.delta('text', 'Hel');
    log.add('context_edited', { edit: 'pin', target: 2 });
    log.delta('text', 'lo');
    expect(log.kinds).toEqual(['user', 'edit', 'reply']);
    expect(log.last.text).toBe('Hello');
    log.add('run_ended', { status: 'cancelled' });
    log.add('command_ran', { command: '/memory', output: 'None.' });
    expect(latestOf(log.transcript.entries)).toMatchObject({ status: 'cancelled' });
  });
});

it('holds a queued message until it is delivered or withdrawn', () => {
  const log = new Log();
  const [a, b] = ['a', 'b', 'c'].map((text) => log.add('message_queued', { text, delivery: 'steer' }));
  log.add('user_message', { text: 'a', queuedId: a });
  log.add('message_withdrawn', { queuedId: b });
  log.add('run_ended', { status: 'cancelled' });
  expect(log.transcript.pending.map(({ text }) => text)).toEqual(['c']);
});

it('ignores an event that it already holds', () => {
  const log = new Log();
  log.id = 1;
  log.add('user_message', { text: 'Go' });
  expect(log.kinds).toEqual(['user']);
});

it('locates the row of an event', () => {
  const log = new Log();
  const said = log.reply('Looking.', 'file_read', 'search');
  log.run('c0');
  const found = log.run('c1');
  expect(locate(log.transcript.entries, said)).toEqual({ index: 1 });
  expect(locate(log.transcript.entries, found)).toMatchObject({ index: 2, call: { name: 'search' } });
});

it('touches no more rows for a step of a long session than of a short one', () => {
  const touchesAfter = (steps) => {
    const log = new Log();
    const step = () => {
      log.add('request_sent', { step: 1 });
      log.delta('text', 'a');
      log.reply('a', 'shell');
      log.run('c0', 'run');
    };
    for (let done = 0; done < steps; done++) step();
    let touches = 0;
    log.transcript.entries = new Proxy(log.transcript.entries, {
      get: (rows, key) => (touches++, rows[key]),
    });
    step();
    return touches;
  };
  expect(touchesAfter(2000)).toBe(touchesAfter(2));
});
