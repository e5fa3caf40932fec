import type { EditorState } from '@codemirror/state';
import { SvelteSet } from 'svelte/reactivity';
import { draft } from '$features/session/draft.svelte';
import { type Call, needsDecision } from '$features/session/entries';
import type { Ask } from '$features/session/feed.svelte';
import { session } from '$features/session/session.svelte';
import { Attempt } from '$lib/attempt.svelte';
import { backend, type Layer } from '$lib/backend';
import { type Hunk, splitHunks } from './hunks';

/** What the user has made of a permission request so far. The card comes and goes as the timeline scrolls. */
export class Answer {
  readonly sessionId: string;
  readonly call: Call;
  readonly hunks: Hunk[];
  /** The indexes of the hunks that are not ticked. */
  readonly leftOut = new SvelteSet<number>();
  readonly sending = new Attempt();
  note = $state('');
  /** The whole file, once the user has changed the proposal. */
  text = $state<string>();
  /** The amending editor, with its undo history, while its tab is behind another. */
  editor?: EditorState;
  /** Whether that editor is on screen. */
  amending = false;
  /** The rules of "Always allow", one a line, and whether they are on screen. */
  rules = $state('');
  layer = $state<Layer>('project');
  showsRules = $state(false);

  constructor(sessionId: string, call: Call) {
    this.sessionId = sessionId;
    this.call = call;
    this.hunks = splitHunks(call.intent?.diff?.unified ?? '');
    this.rules = call.suggested?.join('\n') ?? '';
  }

  get waits(): boolean {
    return needsDecision(this.call);
  }

  get ruleList(): string[] {
    return this.rules.split('\n').flatMap((line) => line.trim() || []);
  }

  get canAllow(): boolean {
    const allLeftOut = this.leftOut.size > 0 && this.leftOut.size === this.hunks.length;
    return this.waits && (this.text !== undefined || !allLeftOut);
  }

  /** With `always`, the rules are stored too. */
  async allow(always = false): Promise<void> {
    if (!this.canAllow) return;
    const partial = this.text === undefined && this.leftOut.size > 0;
    await this.#send(() =>
      backend.safety.Allow(this.sessionId, {
        callId: this.call.id,
        hunks: partial ? [...this.hunks.keys()].filter((index) => !this.leftOut.has(index)) : [],
        text: this.text ?? null,
        note: this.note.trim(),
        rules: always ? this.ruleList : [],
        layer: always ? this.layer : undefined,
      }),
    );
  }

  deny(): Promise<void> {
    return this.#send(() => backend.agent.Decide(this.sessionId, this.call.id, false, this.note.trim()));
  }

  async #send(request: () => Promise<void>): Promise<void> {
    if (this.sending.busy || this.sending.succeeded) return;
    const from = document.activeElement;
    // The card goes, and would take the focus with it. One who works in a file stays there.
    const losesFocus =
      this.amending || this.showsRules || from === document.body || from?.closest('[data-permission]');
    await this.sending.run(request);
    if (!this.sending.succeeded) return;
    session.turns++;
    if (losesFocus) draft.wantsFocus = true;
  }
}

const answers = new WeakMap<Call, Answer>();

export function answerTo({ feed, call }: Ask): Answer {
  // A root of its own, or its derived state would stop with the card that first asked for it.
  if (!answers.has(call)) $effect.root(() => void answers.set(call, new Answer(feed.id, call)));
  return answers.get(call) as Answer;
}
