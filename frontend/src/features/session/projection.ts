// Folds events and deltas into a transcript, in place. Only for an undo or a rewind does the cost depend on the session's length.
import type { AssistantMessage, Delta, RequestFailed, SessionEvent } from '$lib/backend';
import { t } from '$lib/i18n';
import { appendOutput, applyCallEvent, applyCallHook, applyFilesChanged, setProgress } from './calls';
import { abandonChildren, endChild, startChild } from './children';
import { addRow, applyContextEvent } from './context';
import { type FeatureEntry, latestOf } from './entries';
import { applyReview, applyRewind } from './rewinds';
import { featureRows } from './rows';
import { openCalls, streamingReply, type Transcript } from './transcript';

/** Ends the attempt in flight, and drops what it streamed. */
function endAttempt(transcript: Transcript): void {
  if (streamingReply(transcript)) transcript.entries.pop();
  transcript.attemptId = undefined;
  transcript.writing = undefined;
}

function plan(transcript: Transcript, calls: Transcript['planned']): void {
  transcript.planned = calls;
  transcript.places = [];
  transcript.earlyHooks = [];
}

function addReply(transcript: Transcript, eventId: number, message: AssistantMessage): void {
  const { step, text, reasoning = '', finish } = message;
  // The streamed row's key carries over, so the row stays mounted and as the user left it.
  const key = `reply-${transcript.attemptId ?? eventId}`;
  endAttempt(transcript);
  if (text.trim() || reasoning.trim())
    transcript.entries.push({ kind: 'reply', key, eventId, step, text, reasoning, finish });
  plan(transcript, message.calls ?? []);
}

function addRetry(transcript: Transcript, eventId: number, time: number, failure: RequestFailed): void {
  const { problem, attempt, maxAttempts, delayMs } = failure;
  const { entries } = transcript;
  endAttempt(transcript);
  transcript.attemptId = eventId;
  const last = latestOf(entries);
  const retry = { problem, attempt, maxAttempts, retryAt: time + delayMs };
  if (last?.kind === 'retry' && last.attempt < attempt) Object.assign(last, retry);
  else entries.push({ kind: 'retry', key: `retry-${eventId}`, eventId, ...retry });
}

/** Of the modes that the user passes through, only the last keeps its row. */
function addFeature(transcript: Transcript, entry: FeatureEntry): void {
  const { type } = entry.event;
  const last = transcript.entries.at(-1);
  transcript.kept.push(entry.event);
  if (type === 'mode_changed' && last?.kind === 'feature' && last.event.type === type)
    transcript.entries.pop();
  if (featureRows[type]) addRow(transcript, entry);
}

function noteWork({ runs }: Transcript, time: number): void {
  const run = runs.at(-1);
  if (run) run.workingSince ??= time;
}

function settle(transcript: Transcript, queuedId: number | undefined): void {
  if (queuedId) transcript.pending = transcript.pending.filter(({ id }) => id !== queuedId);
}

/** Applies a stored event, unless the transcript already holds it. */
export function applyEvent(transcript: Transcript, event: SessionEvent): void {
  if (event.id <= transcript.lastId) return;
  transcript.lastId = event.id;
  const { entries } = transcript;
  const row = { key: `${event.type}-${event.id}`, eventId: event.id };
  const time = Date.parse(event.time);
  applyContextEvent(transcript, row, event);
  if (event.type in featureRows) addFeature(transcript, { kind: 'feature', ...row, event });
  switch (event.type) {
    case 'run_started':
      transcript.runningSince = time;
      transcript.runs.push({ eventId: event.id, time, step: transcript.step, cost: transcript.cost });
      transcript.job = event.data.job;
      transcript.runSession = event.session;
      transcript.runCommand = event.data.compactOnly ? '/compact' : undefined;
      break;
    case 'run_ended': {
      endAttempt(transcript);
      const { status, problem } = event.data;
      const durationMs = time - (transcript.runningSince ?? time);
      entries.push({
        kind: 'ending',
        ...row,
        status,
        problem,
        durationMs,
        forked: status === 'cancelled' && event.session !== transcript.runSession,
        runCommand: transcript.runCommand,
      });
      abandonChildren(transcript);
      transcript.runningSince = undefined;
      transcript.places = [];
      break;
    }
    case 'agent_assigned':
      transcript.assigned = { parent: event.data.parent, root: event.data.root };
      break;
    case 'child_started':
      startChild(transcript, row, time, event.data);
      break;
    case 'child_ended':
      endChild(transcript, event.data);
      break;
    case 'user_message':
      settle(transcript, event.data.queuedId);
      entries.push({ kind: 'user', ...row, step: transcript.step + 1, ...event.data });
      break;
    case 'message_queued':
      transcript.pending.push({ id: event.id, ...event.data });
      break;
    case 'message_withdrawn':
      settle(transcript, event.data.queuedId);
      break;
    case 'epoch_started':
      if (transcript.model && transcript.model !== event.data.model)
        entries.push({
          kind: 'note',
          ...row,
          look: 'model',
          text: t('The model is now {model}.', { model: event.data.model }),
        });
      transcript.model = event.data.model;
      break;
    case 'model_noticed': {
      const { kind, text } = event.data;
      // All but the remarks on a reply follow a refused attempt.
      if (kind !== 'truncated' && kind !== 'language') endAttempt(transcript);
      addRow(transcript, { kind: 'note', ...row, text, look: kind === 'truncated' ? 'warning' : undefined });
      break;
    }
    case 'nudged':
      entries.push({ kind: 'note', ...row, text: t('Hint to the model: {text}', { text: event.data.text }) });
      break;
    case 'request_sent':
      endAttempt(transcript);
      transcript.attemptId = event.id;
      transcript.step = event.data.step;
      noteWork(transcript, time);
      break;
    case 'summary_received':
      endAttempt(transcript);
      break;
    case 'request_failed':
      addRetry(transcript, event.id, time, event.data);
      break;
    case 'assistant_message':
      addReply(transcript, event.id, event.data);
      break;
    case 'files_changed':
      applyFilesChanged(transcript, event.data);
      break;
    case 'rewound':
      applyRewind(transcript, row, event.data);
      break;
    case 'changes_reviewed': {
      const entry = applyReview(transcript, row, event.data);
      if (entry) addRow(transcript, entry);
      break;
    }
    case 'agent_told':
      addRow(transcript, { kind: 'told', ...row, text: event.data.text });
      break;
    case 'skill_loaded': {
      const call = openCalls(transcript).find(({ name, skill }) => name === 'skill' && !skill);
      if (call) call.skill = event.data;
      else
        addRow(transcript, {
          kind: 'note',
          ...row,
          text: t(
            'The skill {name} has lost its permissions, hooks and commands, since the folder is no longer trusted.',
            { name: event.data.name },
          ),
        });
      break;
    }
    case 'skill_commands_started':
      plan(
        transcript,
        event.data.calls.map((call) => ({ ...call, ofSkill: true })),
      );
      break;
    case 'checks_started':
      noteWork(transcript, time);
      plan(
        transcript,
        event.data.calls.map((call) => ({ ...call, ofTransom: true })),
      );
      break;
    case 'merge_started':
      transcript.planned = [...transcript.planned, { ...event.data.call, ofTransom: true }];
      break;
    case 'image_transcribed':
      addRow(transcript, { kind: 'transcription', ...row, read: event.data });
      break;
    case 'hook_ran': {
      const hook = { kind: 'hook', ...row, ran: event.data } as const;
      if (event.data.callId) applyCallHook(transcript, event.data.callId, hook);
      else addRow(transcript, hook);
      break;
    }
    case 'permission_requested':
    case 'permission_decided':
    case 'tool_started':
    case 'question_asked':
    case 'question_answered':
    case 'tool_result':
      applyCallEvent(transcript, event);
  }
}

/** Applies a live piece, unless the reply or the call that it extends is over. */
export function applyDelta(transcript: Transcript, { kind, callId = '', text }: Delta): void {
  if (kind === 'output') return appendOutput(transcript, callId, text);
  if (kind === 'progress') return setProgress(transcript, callId, text);
  const eventId = transcript.attemptId;
  if (eventId === undefined) return;
  if (kind === 'call') {
    transcript.writing = text;
    return;
  }
  const reply = streamingReply(transcript);
  if (reply) reply[kind] += text;
  else if (text.trim())
    transcript.entries.push({
      kind: 'reply',
      key: `reply-${eventId}`,
      eventId,
      step: transcript.step,
      text: '',
      reasoning: '',
      [kind]: text,
    });
}
