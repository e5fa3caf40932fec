import { describe, expect, it } from 'vitest';
import { spanOf, workingChildren } from './children';
import { applyEvent } from './projection';
import { emptyTranscript, eventsOf } from './transcript';

/** Logs that share ids and a clock, as those of one database do. */
function logs() {
  let id = 0;
  const [parent, child] = [emptyTranscript(), emptyTranscript()];
  const add = (transcript, type, data = {}) => {
    applyEvent(transcript, { id: ++id, time: new Date(id).toISOString(), type, data });
    return id;
  };
  add(parent, 'run_started');
  return { parent, child, add };
}

const ended = (cost) => ({ child: 'a', status: 'done', usage: { cost } });

describe('sub-agents', () => {
  it('take the place of their call, or get a row without one', () => {
    const { parent, add } = logs();
    add(parent, 'tool_started', { callId: 'c', intent: {} });
    add(parent, 'child_started', { child: 'a' });
    add(parent, 'child_started', { child: 'b', callId: 'c' });
    expect(parent.entries).toMatchObject([{ calls: [{ child: 1 }] }, { kind: 'child', run: 0 }]);
  });

  it('keep each run of a resumed one apart, and add up their costs', () => {
    const { parent, child, add } = logs();
    const first = add(child, 'run_started');
    add(parent, 'child_started', { child: 'a' });
    add(parent, 'child_ended', ended(0.25));
    const second = add(child, 'run_started');
    add(parent, 'child_started', { child: 'a', resumed: true });
    const spans = parent.children.map((run) => spanOf(child, run));
    expect(spans.map(({ from, to }) => [from.eventId, to?.eventId])).toEqual([
      [first, second],
      [second, undefined],
    ]);
    expect(workingChildren(parent)).toMatchObject([{ resumed: true }]);
    add(parent, 'child_ended', ended(0.5));
    expect([parent.cost, workingChildren(parent)]).toEqual([0.75, []]);
  });

  it('end with their parent’s run', () => {
    const { parent, add } = logs();
    add(parent, 'child_started', { child: 'a' });
    add(parent, 'run_ended', { status: 'cancelled' });
    expect(workingChildren(parent)).toEqual([]);
  });
});

describe('a feature’s events', () => {
  it('follow a rewind, and its undoing', () => {
    const { parent, add } = logs();
    const lists = () => eventsOf(parent, 'todos_updated').map(({ id }) => id);
    const [first, second] = [add(parent, 'todos_updated'), add(parent, 'todos_updated')];
    const rewind = add(parent, 'rewound', { conversation: true, from: second });
    expect(lists()).toEqual([first]);
    add(parent, 'rewound', { conversation: true, from: rewind, undoes: rewind });
    expect(lists()).toEqual([first, second]);
  });
});
