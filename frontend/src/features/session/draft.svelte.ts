import { messageOf } from '$lib/notices.svelte';
import { recall, remember } from '$lib/remembered';

const key = 'agent.draft';

/** What the user is writing. It belongs to the project, and outlives restarts and failed sends. */
class Draft {
  #text = $state('');
  sending = $state(false);
  /** Why the last send failed. */
  failure = $state('');
  /** Set until the composer has taken the focus. */
  wantsFocus = $state(false);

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
    try {
      await deliver(sent.trim());
      if (this.text.startsWith(sent)) this.text = this.text.slice(sent.length);
    } catch (reason) {
      this.failure = messageOf(reason);
    } finally {
      this.sending = false;
    }
  }
}

export const draft = new Draft();
