import type {
  AgentAssigned,
  Delivery,
  Job,
  LimitsObserved,
  SessionEvent,
  Size,
  ToolCall,
  Usage,
} from '$lib/backend';
import type { ChildRun } from './children';
import {
  type Call,
  type Entry,
  type HookEntry,
  latestOf,
  needsAnswer,
  needsDecision,
  type ReplyEntry,
} from './entries';
import type { EventOf } from './rows';

export interface PendingMessage {
  id: number;
  text: string;
  delivery: Delivery;
}

/** Where a run began, and the steps and the cost before it. */
export interface RunStart {
  eventId: number;
  time: number;
  /** When the work began. A sub-agent's run is open while it waits for a place. */
  workingSince?: number;
  step: number;
  cost: number;
}

/** What the window shows of a session. It is plain data; projection.ts keeps it up to date. */
export interface Transcript {
  entries: Entry[];
  /** The keys of the folds among them. */
  folds: string[];
  pending: PendingMessage[];
  lastId: number;
  /** When the open run began; absent between runs. */
  runningSince?: number;
  runs: RunStart[];
  /** What Transom conducts in the latest run, if it is not the model's. */
  job?: Job;
  /** Where the session belongs, if it is a sub-agent's. */
  assigned?: Pick<AgentAssigned, 'parent' | 'root'>;
  /** Each run of its sub-agents, and the indexes of those that have not ended. */
  children: ChildRun[];
  working: number[];
  /** The session in which the latest run began. */
  runSession?: string;
  /** The /compact that is all the latest run is for. */
  runCommand?: string;
  /** The id of the event that began the attempt in flight. */
  attemptId?: number;
  /** The tool whose call the model is writing. */
  writing?: string;
  /** The latest reply's calls, and the row and place of each that has begun. */
  planned: (ToolCall & Pick<Call, 'ofSkill' | 'ofTransom'>)[];
  places: { id: string; row: number; slot: number }[];
  /** The hooks that have run for those of its calls that have not begun. */
  earlyHooks: HookEntry[];
  model?: string;
  step: number;
  /** The latest step whose reply has arrived. */
  answeredStep: number;
  /** Whether the step in flight asks for a summary. */
  summarising: boolean;
  /** The best figure that there is for the context's size. */
  size?: Size;
  limits?: LimitsObserved;
  lastUsage?: Usage;
  /** The archives that are not undone. The last is in force. */
  archives: { eventId: number; through: number }[];
  notebook: string;
  /** What the notebook and the size were at earlier events, for a rewind to go back to. */
  past: { eventId: number; notebook?: string; size?: Size }[];
  /** The text of each prefix module that the user has replaced. */
  modules: Record<string, string>;
  /** Whether the user has edited the context since the last request. */
  edited: boolean;
  /** The id of the last event that changed the session's overview. */
  overviewId: number;
  /** It includes the sub-agents that have ended. */
  cost: number;
  /** Counts the calls, undos and rewinds that may have changed a file. */
  writes: number;
  /** The events named in `featureRows`, and the ids of those among them that a rewind took out. */
  kept: SessionEvent[];
  keptOut: number[];
}

export function emptyTranscript(): Transcript {
  return {
    entries: [],
    folds: [],
    pending: [],
    lastId: 0,
    runs: [],
    children: [],
    working: [],
    planned: [],
    places: [],
    earlyHooks: [],
    step: 0,
    answeredStep: 0,
    summarising: false,
    archives: [],
    notebook: '',
    past: [],
    modules: {},
    edited: false,
    overviewId: 0,
    cost: 0,
    writes: 0,
    kept: [],
    keptOut: [],
  };
}

/** The conversation's events of a type that `featureRows` names, the oldest first. */
export function eventsOf<Type extends SessionEvent['type']>(
  { kept, keptOut }: Transcript,
  type: Type,
): EventOf<Type>[] {
  return kept.filter((event): event is EventOf<Type> => event.type === type && !keptOut.includes(event.id));
}

export function streamingReply({ entries }: Transcript): ReplyEntry | undefined {
  const last = entries.at(-1);
  return last?.kind === 'reply' && !last.finish ? last : undefined;
}

/** Whether the conversation breaks off before the agent was done: at a stop or a failure, or where a rewind cut a run. */
export function isUnfinished({ entries, runningSince }: Transcript): boolean {
  const last = latestOf(entries);
  return (
    runningSince === undefined && last !== undefined && (last.kind !== 'ending' || last.status !== 'done')
  );
}

export function callAt(transcript: Transcript, place: Transcript['places'][number]): Call | undefined {
  const entry = transcript.entries[place.row];
  return entry?.kind === 'calls' ? entry.calls[place.slot] : undefined;
}

/** The calls of the latest reply that have begun and have no result yet. */
export function openCalls(transcript: Transcript): Call[] {
  return transcript.places.flatMap((place) => callAt(transcript, place) ?? []).filter((call) => !call.result);
}

/** The call that holds the run until the user decides or answers. */
export function waitingCall(transcript: Transcript): Call | undefined {
  return openCalls(transcript).find((call) => needsDecision(call) || needsAnswer(call));
}
