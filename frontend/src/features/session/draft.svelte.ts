import { messageOf } from '$lib/notices.svelte';
import { recall, remember } from '$lib/remembered';

/** The draft of the session on screen, and those of the others. */
const key = 'agent.draft';
const parkedKey = 'agent.drafts';
const maxParked = 50;

/** Stands for a session with no message yet, which is in no list and so can't be gone back to. */
export const blankSession = 'new';

const parked = (): Record<string, string> => recall(parkedKey, {});

function park(owner: string, text: string): void {
  const others = Object.entries(parked()).filter(([id]) => id !== owner);
  const all = text.trim() ? [...others, [owner, text]] : others;
  remember(parkedKey, Object.fromEntries(all.slice(-maxParked)), 'project');
}

/** What the user is writing. Each session has its own, which outlives restarts and failed sends. */
class Draft {
  #text = $state('');
  sending = $state(false);
  /** Why the last send failed. */
  failure = $state('');
  /** Set until the composer has taken the focus. */
  wantsFocus = $state(false);
  /** Where the text that is being sent was parked, if the user has gone to another session meanwhile. */
  #sentFrom?: string;

  get text(): string {
    return this.#text;
  }

  set text(text: string) {
    this.#text = text;
    this.failure = '';
    remember(key, text, 'project');
  }

  restore(): void {
    this.#text = recall(key, '');
    this.failure = '';
  }

  /** Puts the text away for a session that is left. */
  leave(owner: string): void {
    this.#sentFrom ??= owner;
    park(owner, this.text);
    this.text = '';
  }

  /** Brings back what was put away for a session. */
  enter(owner: string): void {
    const text = parked()[owner];
    if (!text) return;
    park(owner, '');
    this.text = this.text ? `${text}\n\n${this.text}` : text;
  }

  /** Adds a mention at the end, unless the text has it. */
  append(piece: string): void {
    if (!` ${this.text.replace(/\s/g, ' ')} `.includes(` ${piece} `))
      this.text = `${this.text.replace(/\S$/, '$& ')}${piece} `;
    this.wantsFocus = true;
  }

  /** Puts a message back, ahead of what is being written. */
  takeBack(text: string): void {
    this.text = this.text.trim() ? `${text}\n\n${this.text}` : text;
    this.wantsFocus = true;
  }

  /** Clears the text once `deliver` has succeeded, but keeps what was typed meanwhile. */
  async submit(deliver: (text: string) => Promise<void>): Promise<void> {
    const sent = this.text;
    if (this.sending || !sent.trim()) return;
    this.sending = true;
    this.#sentFrom = undefined;
    try {
      await deliver(sent.trim());
      this.#clear(sent);
    } catch (reason) {
      this.failure = messageOf(reason);
    } finally {
      this.sending = false;
    }
  }

  #clear(sent: string): void {
    const owner = this.#sentFrom;
    const left = owner === undefined ? undefined : parked()[owner];
    if (owner !== undefined && left?.startsWith(sent)) park(owner, left.slice(sent.length));
    else if (this.text.startsWith(sent)) this.text = this.text.slice(sent.length);
  }
}

export const draft = new Draft();
