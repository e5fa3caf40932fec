// The part of the projection that follows the context: its size, its compactions and the user's edits.
import type { ContextEdited, HistoryArchived, HistorySnipped, SessionEvent, Size, Usage } from '$lib/backend';
import { t } from '$lib/i18n';
import type { CompactionEntry, Entry } from './entries';
import { streamingReply, type Transcript } from './transcript';

type Row = Pick<Entry, 'key' | 'eventId'>;

/** A reply that is streaming stays the last row, since the rest of it is still to come. */
export function addRow(transcript: Transcript, entry: Entry): void {
  const { entries } = transcript;
  entries.splice(entries.length - (streamingReply(transcript) ? 1 : 0), 0, entry);
}

function asReported(size: Size, tokens: number): Size {
  const scaled = (part: number): number => Math.floor((part * tokens) / Math.max(size.tokens, 1));
  const [prefix, tail] = [scaled(size.prefix), scaled(size.tail)];
  return { tokens, basis: 'reported', prefix, tail, history: tokens - prefix - tail };
}

/** History has changed, so what the provider reported no longer holds. */
function estimate(transcript: Transcript, tokens: number): void {
  const { prefix = 0, tail = 0 } = transcript.size ?? {};
  const history = Math.max(tokens - prefix - tail, 0);
  transcript.size = { tokens, basis: 'estimated', prefix, tail, history };
  transcript.lastUsage = undefined;
}

function endStep(transcript: Transcript, { step, usage }: { step: number; usage: Usage }): void {
  transcript.answeredStep = step;
  transcript.cost += usage.cost;
  if (!transcript.summarising && usage.inputTokens > 0) {
    transcript.lastUsage = usage;
    transcript.size &&= asReported(transcript.size, usage.inputTokens);
  }
  transcript.summarising = false;
}

function addCompaction(transcript: Transcript, row: Row, data: HistorySnipped | HistoryArchived): void {
  const { cause, before, after } = data;
  const summary = 'brief' in data ? { brief: data.brief, detailed: data.detailed } : undefined;
  const through = 'through' in data ? data.through : Math.max(...data.ids);
  addRow(transcript, {
    kind: 'compaction',
    ...row,
    cause,
    before,
    after,
    through,
    summary,
    written: summary?.detailed,
    undone: false,
  });
  if (summary) transcript.archives.push({ eventId: row.eventId, through });
  estimate(transcript, after);
  transcript.past.push({ eventId: row.eventId, size: transcript.size });
}

function compactionAt({ entries }: Transcript, eventId: number | undefined): CompactionEntry | undefined {
  const entry = entries.findLast((each) => each.eventId === eventId);
  return entry?.kind === 'compaction' ? entry : undefined;
}

function undo(transcript: Transcript, compaction: CompactionEntry): void {
  compaction.undone = true;
  transcript.archives = transcript.archives.filter(({ eventId }) => eventId !== compaction.eventId);
  estimate(transcript, (transcript.size?.tokens ?? compaction.after) + compaction.before - compaction.after);
}

function enact(transcript: Transcript, { edit, target, name = '', text = '' }: ContextEdited): void {
  const compaction = edit === 'undo' || edit === 'summary' ? compactionAt(transcript, target) : undefined;
  if (edit === 'undo' && compaction) undo(transcript, compaction);
  if (edit === 'summary' && compaction?.summary) compaction.summary.detailed = text;
  if (edit === 'module') transcript.modules[name] = text;
}

function applyEdit(transcript: Transcript, row: Row, data: ContextEdited): void {
  const { edit, target, name = '', text = '' } = data;
  enact(transcript, data);
  const words = {
    pin: t('You pinned a block.'),
    drop: t('You dropped a block.'),
    release: t('You released a block.'),
    undo: t('You undid a compaction.'),
    summary: t('You edited a summary.'),
    module: text
      ? t('You replaced the {name} module for this session.', { name })
      : t('You reset the {name} module.', { name }),
  };
  addRow(transcript, { kind: 'edit', ...row, text: words[edit], target, change: data });
  transcript.edited = true;
}

export function applyContextEvent(transcript: Transcript, row: Row, event: SessionEvent): void {
  switch (event.type) {
    case 'limits_observed':
      transcript.limits = event.data;
      break;
    case 'request_sent':
      // A request for a summary holds only a part of the context.
      transcript.summarising = event.data.summary !== undefined;
      if (transcript.summarising) break;
      Object.assign(transcript, { size: event.data.size, edited: false });
      transcript.past.push({ eventId: event.id, size: event.data.size });
      break;
    case 'assistant_message':
      endStep(transcript, event.data);
      break;
    case 'summary_received':
      endStep(transcript, event.data);
      if (event.data.problem)
        addRow(transcript, { kind: 'summaryFailure', ...row, problem: event.data.problem });
      break;
    case 'run_ended':
      transcript.summarising = false;
      break;
    case 'task_ended':
      addRow(transcript, { kind: 'milestone', ...row, summary: event.data.summary });
      break;
    case 'history_snipped':
    case 'history_archived':
      addCompaction(transcript, row, event.data);
      break;
    case 'context_edited':
      applyEdit(transcript, row, event.data);
      break;
    case 'notebook_updated':
      transcript.notebook = event.data.content;
      transcript.past.push({ eventId: event.id, notebook: event.data.content });
      if (!event.data.byUser) break;
      addRow(transcript, { kind: 'edit', ...row, text: t('You edited the notebook.') });
      transcript.edited = true;
      break;
    case 'secret_redacted': {
      const text = t('You redacted a secret in {n, plural, one {# place} other {# places}}.', {
        n: event.data.count,
      });
      addRow(transcript, { kind: 'edit', ...row, text });
      break;
    }
    case 'compaction_requested': {
      const command = `/compact ${event.data.focus ?? ''}`.trim();
      transcript.runCommand &&= command;
      addRow(transcript, { kind: 'command', ...row, command, output: '' });
      break;
    }
    case 'command_ran': {
      const { command, output, aside } = event.data;
      addRow(transcript, {
        kind: 'command',
        ...row,
        command,
        output,
        aside,
      });
      transcript.cost += aside?.usage.cost ?? 0;
      break;
    }
    case 'directory_toggled':
      break;
    default:
      return;
  }
  transcript.overviewId = event.id;
}

/** Works the context out again from what a rewind has left in the conversation. */
export function restoreContext(transcript: Transcript, isOut: (eventId: number) => boolean): void {
  Object.assign(transcript, { archives: [], modules: {}, runCommand: undefined });
  for (const entry of transcript.entries) {
    if (entry.kind === 'ending') transcript.runCommand = entry.runCommand;
    if (entry.kind === 'edit' && entry.change) enact(transcript, entry.change);
    if (entry.kind !== 'compaction') continue;
    entry.undone = false;
    if (!entry.summary) continue;
    entry.summary.detailed = entry.written ?? '';
    transcript.archives.push({ eventId: entry.eventId, through: entry.through });
  }
  const past = transcript.past.filter(({ eventId }) => !isOut(eventId));
  transcript.notebook = past.findLast(({ notebook }) => notebook !== undefined)?.notebook ?? '';
  transcript.size = past.findLast(({ size }) => size)?.size;
  if (transcript.size) estimate(transcript, transcript.size.tokens);
  transcript.lastUsage = undefined;
}

/** A compaction can be undone until a later archive takes its place. */
export function canUndo({ archives }: Transcript, entry: CompactionEntry): boolean {
  const { eventId = 0, through = 0 } = archives.at(-1) ?? {};
  return !entry.undone && (entry.summary ? entry.eventId === eventId : entry.through > through);
}
