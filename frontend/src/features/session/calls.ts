import type { FilesChanged, SessionEvent } from '$lib/backend';
import { innerCall } from './deferred';
import { type Call, type HookEntry, lastCall } from './entries';
import { callAt, type Transcript } from './transcript';

const readingTools = new Set(['file_read', 'search', 'dir_list', 'dir_open']);
/** A row is rendered whole, so a longer run of reads begins another. */
export const maxFoldedReads = 50;
export const maxLiveOutput = 32_000;

type CallEvent = Exclude<Extract<SessionEvent, { data: { callId: string } }>, { type: 'files_changed' }>;

function findCall(transcript: Transcript, id: string): Call | undefined {
  const place = transcript.places.find((each) => each.id === id);
  return place && callAt(transcript, place);
}

function addCall(transcript: Transcript, event: CallEvent): void {
  const { entries, places, planned, step } = transcript;
  const id = event.data.callId;
  const {
    name = '',
    arguments: written = '',
    ofSkill,
    ofTransom,
  } = planned.find((each) => each.id === id) ?? {};
  const call: Call = {
    id,
    ...innerCall(name, written),
    key: `call-${event.id}`,
    eventId: event.id,
    step,
    output: '',
    ofSkill,
    ofTransom,
  };
  const hooks = transcript.earlyHooks.filter(({ ran }) => ran.callId === id);
  if (hooks.length > 0) call.hooks = hooks;
  const reads = event.type === 'tool_started' && readingTools.has(call.name);
  const last = entries.at(-1);
  let slot = 0;
  if (reads && last?.kind === 'calls' && last.reads && last.calls.length < maxFoldedReads)
    slot = last.calls.push(call) - 1;
  else entries.push({ kind: 'calls', key: `calls-${event.id}`, eventId: event.id, reads, calls: [call] });
  places.push({ id, row: entries.length - 1, slot });
}

function changeOf(event: CallEvent): Partial<Call> {
  switch (event.type) {
    case 'permission_requested':
      return { intent: event.data.intent, reason: event.data.reason, suggested: event.data.suggested };
    case 'permission_decided':
      return { decision: event.data };
    case 'tool_started':
      return { intent: event.data.intent, startedAt: Date.parse(event.time) };
    case 'question_asked':
      return { question: { ...event.data, askedAt: Date.parse(event.time) } };
    case 'question_answered':
      return { answer: event.data };
    case 'tool_result':
      return { result: event.data, resultEventId: event.id, output: '', progress: undefined };
    case 'edit_started':
      return {};
  }
}

export function applyCallEvent(transcript: Transcript, event: CallEvent): void {
  if (!findCall(transcript, event.data.callId)) addCall(transcript, event);
  const call = findCall(transcript, event.data.callId);
  if (!call) return;
  Object.assign(call, changeOf(event));
  if (event.type === 'tool_result') call.intent ??= event.data.intent;
  if (call.deferred && call.intent?.tool) call.name = call.intent.tool;
  const effect = call.intent?.effect;
  if (event.type === 'tool_result' && (effect === 'write' || effect === 'run' || effect === 'call'))
    transcript.writes++;
}

/** A background job's changes come after its reply is over, so the call is sought among the earlier ones. */
export function applyFilesChanged(transcript: Transcript, changed: FilesChanged): void {
  const call = lastCall(transcript.entries, ({ id }) => id === changed.callId);
  if (call) call.changed = [...(call.changed ?? []), changed];
  transcript.writes++;
}

/** A hook before a call waits for the call's first event, which decides on the call's row. */
export function applyCallHook(transcript: Transcript, callId: string, hook: HookEntry): void {
  const call = findCall(transcript, callId);
  if (call) call.hooks = [...(call.hooks ?? []), hook];
  else transcript.earlyHooks.push(hook);
}

export function setProgress(transcript: Transcript, callId: string, text: string): void {
  const call = findCall(transcript, callId);
  if (call && !call.result) call.progress = text;
}

export function appendOutput(transcript: Transcript, callId: string, text: string): void {
  const call = findCall(transcript, callId);
  if (!call || call.result) return;
  const output = call.output + text;
  const excess = output.length - maxLiveOutput;
  // Cutting at a line's end keeps colour codes and characters whole.
  const lineStart = output.indexOf('\n', excess) + 1;
  call.output =
    excess <= 0 ? output : output.slice(lineStart > 0 && lineStart < output.length ? lineStart : excess);
}
