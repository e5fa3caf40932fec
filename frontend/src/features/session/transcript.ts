import type { Delivery, ToolCall, Usage } from '$lib/backend';
import { type Call, type Entry, needsAnswer, needsDecision } from './entries';

export interface PendingMessage {
  id: number;
  text: string;
  delivery: Delivery;
}

/** What the window shows of a session. It is plain data; projection.ts keeps it up to date. */
export interface Transcript {
  entries: Entry[];
  pending: PendingMessage[];
  lastId: number;
  /** When the open run began; absent between runs. */
  runningSince?: number;
  /** The id of the event that began the attempt in flight. */
  attemptId?: number;
  /** The tool whose call the model is writing. */
  writing?: string;
  /** The latest reply's calls, and the row and place of each that has begun. */
  planned: ToolCall[];
  places: { id: string; row: number; slot: number }[];
  model?: string;
  step: number;
  /** The latest step whose reply has arrived. */
  answeredStep: number;
  lastUsage?: Usage;
  cost: number;
  /** Counts the finished calls that may have changed a file. */
  writes: number;
}

export function emptyTranscript(): Transcript {
  return {
    entries: [],
    pending: [],
    lastId: 0,
    planned: [],
    places: [],
    step: 0,
    answeredStep: 0,
    cost: 0,
    writes: 0,
  };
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
