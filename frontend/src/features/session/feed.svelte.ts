import { SvelteMap } from 'svelte/reactivity';
import { backend, type Delta, type SessionEvent } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';
import { type ChildRun, lastRunOf, spanOf, workingChildren } from './children';
import type { Call } from './entries';
import { applyDelta, applyEvent } from './projection';
import { emptyTranscript, waitingCall } from './transcript';

const pollMs = 1000;
/** A hidden window gets no frames, so deltas can't wait for one for ever. */
const maxWaitingDeltas = 500;

const isRedaction = ({ type }: SessionEvent): boolean => type === 'secret_redacted';

/** A call that waits for the user, and its session. */
export interface Ask {
  feed: Feed;
  call: Call;
}

/** Keeps one session's transcript in step with its log, and those of its sub-agents that work or were asked for. */
export class Feed {
  readonly id: string;
  /** It is set for a sub-agent. */
  readonly parent?: Feed;
  /** The feeds of all sub-agents under the user's session. The whole tree shares it. */
  readonly family: SvelteMap<string, Feed>;
  transcript = $state(emptyTranscript());
  loaded = $state(false);
  /** Whether another process drives the session. */
  elsewhere = $state(false);
  /** Why the last load failed. */
  failure = $state('');
  /** Counts the times that the past has changed, which only a redaction does. */
  edition = $state(0);
  /** What the user is writing to a sub-agent. */
  note = $state('');
  readonly active = $derived(this.transcript.runningSince !== undefined);
  readonly waiting = $derived(this.active ? waitingCall(this.transcript) : undefined);
  /** What it and the sub-agents below it wait for. */
  readonly asks: Ask[] = $derived([
    ...(this.waiting ? [{ feed: this, call: this.waiting }] : []),
    ...this.#children().flatMap((child) => (child.active ? child.asks : [])),
  ]);
  /** What providers have reported for it and all its sub-agents, those at work too. */
  readonly cost: number = $derived(
    workingChildren(this.transcript).reduce(
      (sum, run) => sum + (this.#followed(run.child)?.costOf(run) ?? 0),
      this.transcript.cost,
    ),
  );

  #deltas: Delta[] = [];
  /** The event that the waiting deltas follow, if it is yet to be loaded. A new sub-agent streams sooner than that. */
  #awaited = 0;
  #poll: ReturnType<typeof setTimeout> | undefined;
  #closed = false;
  /** The last run of a sub-agent that had ended when it was loaded. */
  #settled?: string;

  constructor(id: string, parent?: Feed) {
    this.id = id;
    this.parent = parent;
    this.family = parent?.family ?? new SvelteMap();
  }

  /** A sub-agent's latest run. */
  get run(): ChildRun | undefined {
    return this.parent && lastRunOf(this.parent.transcript, this.id);
  }

  setNote(text: string): void {
    this.note = text;
  }

  /** Follows a sub-agent from now on. It changes state, so it is for handlers and effects. */
  child(id: string): Feed {
    const known = this.family.get(id);
    if (known) return known;
    // A root of its own, or its derived state would stop with the row that first asked for it.
    $effect.root(() => void this.family.set(id, new Feed(id, this)));
    const feed = this.family.get(id) as Feed;
    feed.elsewhere = this.elsewhere;
    void feed.catchUp();
    return feed;
  }

  /** What a sub-agent has spent so far in a run that is open. */
  costOf(run: ChildRun): number {
    return this.cost - (spanOf(this.transcript, run)?.from.cost ?? this.cost);
  }

  readonly catchUp = coalesced(async () => {
    clearTimeout(this.#poll);
    if (this.#closed) return;
    const settled = this.run?.ended && this.run.key;
    try {
      const newer = await backend.agent.Load(this.id, this.transcript.lastId);
      const outdated = this.loaded && newer.events.some(isRedaction);
      const { events, driver } = outdated ? await backend.agent.Load(this.id, 0) : newer;
      this.#flush();
      // A long log is folded as plain data, which is many times faster than as reactive state.
      const transcript = this.loaded && !outdated ? this.transcript : emptyTranscript();
      for (const event of events) applyEvent(transcript, event);
      this.transcript = transcript;
      if (this.#awaited < transcript.lastId) this.#deltas = [];
      this.#flush();
      if (outdated) this.edition++;
      if (outdated && !this.parent) this.#forgetFamily();
      this.elsewhere = this.parent?.elsewhere ?? driver === 'elsewhere';
      this.loaded = true;
      this.failure = '';
      this.#settled = settled;
      this.#catchUpChildren();
    } catch (reason) {
      this.failure = messageOf(reason);
    }
    if (this.elsewhere && !this.parent) this.#poll = setTimeout(this.catchUp, pollMs);
  });

  receive(event: SessionEvent): void {
    if (event.id <= this.transcript.lastId) return;
    this.#flush();
    if (!this.loaded || event.parent !== this.transcript.lastId || isRedaction(event)) {
      this.#awaited = event.id;
      this.#deltas = [];
      return void this.catchUp();
    }
    applyEvent(this.transcript, event);
    if (event.type === 'child_started') this.child(event.data.child);
    if (event.type === 'files_changed' && this.parent) this.parent.#noteWrite();
  }

  stream(delta: Delta): void {
    const waiting = this.#deltas.push(delta);
    if (waiting === 1) requestAnimationFrame(() => this.#flush());
    else if (waiting >= maxWaitingDeltas) this.#flush();
  }

  close(): void {
    this.#closed = true;
    if (!this.parent) this.#forgetFamily();
  }

  #followed(id: string): Feed | undefined {
    return this.family.get(id);
  }

  #children(): Feed[] {
    return [...this.family.values()].filter(({ parent }) => parent === this);
  }

  /** What a sub-agent changes is in its parent's review. */
  #noteWrite(): void {
    this.transcript.writes++;
    if (this.parent) this.parent.#noteWrite();
  }

  #catchUpChildren(): void {
    for (const feed of this.#children()) {
      feed.elsewhere = this.elsewhere;
      if (feed.#settled !== feed.run?.key) void feed.catchUp();
    }
    for (const { child } of workingChildren(this.transcript)) this.child(child);
  }

  #forgetFamily(): void {
    for (const feed of this.family.values()) feed.close();
    this.family.clear();
  }

  #flush(): void {
    if (this.#awaited > this.transcript.lastId && this.#deltas.length < maxWaitingDeltas) return;
    for (const delta of this.#deltas.splice(0)) applyDelta(this.transcript, delta);
  }
}
