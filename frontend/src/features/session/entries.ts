import type {
  Aside,
  Cause,
  ChangesReviewed,
  ContextEdited,
  Expansion,
  FilesChanged,
  Finish,
  HookRan,
  Image,
  ImageTranscribed,
  Intent,
  Mention,
  PermissionDecided,
  Problem,
  QuestionAnswered,
  QuestionAsked,
  Rewound,
  SessionEvent,
  SkillLoaded,
  Status,
  ToolCall,
  ToolResult,
} from '$lib/backend';

/** A tool call and all that has happened to it. Times are in milliseconds since the epoch. */
export interface Call extends ToolCall {
  /** Unlike `id`, which the model chose, this is unique in the session. */
  key: string;
  /** Its first event, and the request whose reply made it. */
  eventId: number;
  step: number;
  /** Whether the model made it through `call_tool`. */
  deferred?: boolean;
  intent?: Intent;
  /** Why the gate asked the user. */
  reason?: string;
  /** The allow rules that would spare the user that question. */
  suggested?: string[];
  decision?: PermissionDecided;
  startedAt?: number;
  question?: QuestionAsked & { askedAt: number };
  answer?: QuestionAnswered;
  /** The end of what a running command has printed. */
  output: string;
  /** How far a running call says it has come. */
  progress?: string;
  /** The hooks that ran before and after it. */
  hooks?: HookEntry[];
  /** The skill that it loaded. */
  skill?: SkillLoaded;
  /** Set if it is a skill's own command, and no call of the model's. */
  ofSkill?: boolean;
  /** Set if Transom made it, to check or to merge work. */
  ofTransom?: boolean;
  /** The sub-agent that it started, as an index of the transcript's `children`. */
  child?: number;
  /** What it did to the files. A background job reports more than once. */
  changed?: FilesChanged[];
  result?: ToolResult;
  resultEventId?: number;
}

interface Row<Kind> {
  kind: Kind;
  key: string;
  eventId: number;
}

export interface UserEntry extends Row<'user'> {
  /** The request that it leads to. */
  step: number;
  text: string;
  images?: Image[];
  mentions?: Mention[];
  expansion?: Expansion;
}

export interface ReplyEntry extends Row<'reply'> {
  step: number;
  text: string;
  reasoning: string;
  /** Absent while the reply streams. */
  finish?: Finish;
}

/** One call, or a run of calls that only read. */
export interface CallsEntry extends Row<'calls'> {
  reads: boolean;
  calls: [Call, ...Call[]];
}

export interface RetryEntry extends Row<'retry'> {
  problem: Problem;
  attempt: number;
  maxAttempts: number;
  retryAt: number;
}

export interface NoteEntry extends Row<'note'> {
  text: string;
  look?: 'model' | 'warning';
}

export interface EndingEntry extends Row<'ending'> {
  status: Status;
  problem?: Problem;
  durationMs: number;
  /** Whether the run only ends here because a fork was cut from it. */
  forked: boolean;
  /** The /compact that was all the run was for. */
  runCommand?: string;
}

export interface MilestoneEntry extends Row<'milestone'> {
  summary: string;
}

/** A snip, or an archive if it has a summary. */
export interface CompactionEntry extends Row<'compaction'> {
  cause: Cause;
  before: number;
  after: number;
  /** The last event that it shortens. */
  through: number;
  summary?: { brief: string; detailed: string };
  /** The detailed summary before any edit. */
  written?: string;
  undone: boolean;
}

export interface SummaryFailureEntry extends Row<'summaryFailure'> {
  problem: Problem;
}

/** The user's change to the context. `target` is the event that it is about, if any. */
export interface EditEntry extends Row<'edit'> {
  text: string;
  target?: number;
  change?: ContextEdited;
}

export interface CommandEntry extends Row<'command'> {
  command: string;
  output: string;
  aside?: Aside;
}

export interface RewindEntry extends Row<'rewind'> {
  rewound: Rewound;
  undone: boolean;
}

/** Neighbouring rows that a rewind took out of the conversation. */
export interface FoldEntry extends Row<'fold'> {
  entries: Entry[];
}

/** Changes that the user undid in a review. */
export interface UndoEntry extends Row<'undo'> {
  reviewed: ChangesReviewed;
  redone: boolean;
}

/** What the agent was told about the user's undos and rewinds. */
export interface ToldEntry extends Row<'told'> {
  text: string;
}

/** One run of a hook. One that ran around a call is shown with the call. */
export interface HookEntry extends Row<'hook'> {
  ran: HookRan;
}

/** The text in an image, which a model that can't see got in its place. */
export interface TranscriptionEntry extends Row<'transcription'> {
  read: ImageTranscribed;
}

/** An event that has a row in `featureRows`. */
export interface FeatureEntry extends Row<'feature'> {
  event: SessionEvent;
}

/** A sub-agent that Transom started itself. `run` is an index of the transcript's `children`. */
export interface ChildEntry extends Row<'child'> {
  run: number;
}

/** A row of the timeline. */
export type Entry =
  | UserEntry
  | ReplyEntry
  | CallsEntry
  | RetryEntry
  | NoteEntry
  | EndingEntry
  | MilestoneEntry
  | CompactionEntry
  | SummaryFailureEntry
  | EditEntry
  | CommandEntry
  | RewindEntry
  | FoldEntry
  | UndoEntry
  | ToldEntry
  | HookEntry
  | TranscriptionEntry
  | FeatureEntry
  | ChildEntry;

const asides = new Set<Entry['kind']>([
  'edit',
  'command',
  'rewind',
  'fold',
  'undo',
  'told',
  'hook',
  'transcription',
  'feature',
]);

/** The row that tells how the run stands. Edits, commands and undos can come at any time, and say nothing of that. */
export function latestOf(entries: Entry[]): Entry | undefined {
  return entries.findLast(({ kind }) => !asides.has(kind));
}

/** All rows, rewound or not, without the folds around them. */
export function unfolded(entries: Entry[]): Entry[] {
  return entries.flatMap((entry) => (entry.kind === 'fold' ? entry.entries : entry));
}

/** The latest call that passes a test, rewound or not. */
export function lastCall(entries: Entry[], wanted: (call: Call) => boolean): Call | undefined {
  for (let index = entries.length - 1; index >= 0; index--) {
    const entry = entries[index];
    if (entry?.kind !== 'calls' && entry?.kind !== 'fold') continue;
    const call = entry.kind === 'calls' ? entry.calls.findLast(wanted) : lastCall(entry.entries, wanted);
    if (call) return call;
  }
  return undefined;
}

export function needsDecision(call: Call): boolean {
  return call.reason !== undefined && !call.decision && !call.result;
}

export function needsAnswer(call: Call): boolean {
  return call.question !== undefined && !call.answer && !call.result;
}

/** Finds the row that shows an event. An event that shows nothing leads to the next row. */
export function locate(entries: Entry[], eventId: number): { index: number; call?: Call } {
  for (const [index, entry] of entries.entries()) {
    const call = entry.kind === 'calls' && entry.calls.find((each) => each.resultEventId === eventId);
    if (call) return { index, call };
  }
  const index = entries.findIndex((entry) => entry.eventId >= eventId);
  return { index: index < 0 ? entries.length - 1 : index };
}
