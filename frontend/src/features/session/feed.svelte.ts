import { backend, type Delta, type SessionEvent } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';
import { applyDelta, applyEvent } from './projection';
import { emptyTranscript, waitingCall } from './transcript';

const pollMs = 1000;
/** A hidden window gets no frames, so deltas can't wait for one for ever. */
const maxWaitingDeltas = 500;

const isRedaction = ({ type }: SessionEvent): boolean => type === 'secret_redacted';

/** Keeps one session's transcript in step with its log. */
export class Feed {
  readonly id: string;
  transcript = $state(emptyTranscript());
  loaded = $state(false);
  /** Whether another process drives the session. */
  elsewhere = $state(false);
  /** Why the last load failed. */
  failure = $state('');
  /** Counts the times that the past has changed, which only a redaction does. */
  edition = $state(0);
  readonly active = $derived(this.transcript.runningSince !== undefined);
  readonly waiting = $derived(waitingCall(this.transcript));

  #deltas: Delta[] = [];
  #poll: ReturnType<typeof setTimeout> | undefined;
  #closed = false;

  constructor(id: string) {
    this.id = id;
  }

  readonly catchUp = coalesced(async () => {
    clearTimeout(this.#poll);
    if (this.#closed) return;
    try {
      const newer = await backend.agent.Load(this.id, this.transcript.lastId);
      const outdated = this.loaded && newer.events.some(isRedaction);
      const { events, driver } = outdated ? await backend.agent.Load(this.id, 0) : newer;
      this.#flush();
      // A long log is folded as plain data, which is many times faster than as reactive state.
      const transcript = this.loaded && !outdated ? this.transcript : emptyTranscript();
      for (const event of events) applyEvent(transcript, event);
      this.transcript = transcript;
      if (outdated) this.edition++;
      this.elsewhere = driver === 'elsewhere';
      this.loaded = true;
      this.failure = '';
    } catch (reason) {
      this.failure = messageOf(reason);
    }
    if (this.elsewhere) this.#poll = setTimeout(this.catchUp, pollMs);
  });

  receive(event: SessionEvent): void {
    if (event.id <= this.transcript.lastId) return;
    if (!this.loaded || event.parent !== this.transcript.lastId || isRedaction(event))
      return void this.catchUp();
    this.#flush();
    applyEvent(this.transcript, event);
  }

  stream(delta: Delta): void {
    const waiting = this.#deltas.push(delta);
    if (waiting === 1) requestAnimationFrame(() => this.#flush());
    else if (waiting >= maxWaitingDeltas) this.#flush();
  }

  close(): void {
    this.#closed = true;
  }

  #flush(): void {
    for (const delta of this.#deltas.splice(0)) applyDelta(this.transcript, delta);
  }
}
