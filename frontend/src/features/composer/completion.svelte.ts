import { SvelteMap } from 'svelte/reactivity';
import { draft } from '$features/session/draft.svelte';
import { session } from '$features/session/session.svelte';
import { backend, type MentionPrice } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';
import { isComposing } from './keys';
import { commandOptions, mentionOptions, type Option } from './options';
import { type Begun, begunAt } from './pieces';

interface Field {
  replace(from: number, to: number, text: string): void;
  send(): void;
}

/** Offers the commands that the draft could become, or what the @ at the caret could name. */
export class Completion {
  focused = $state(false);
  caret = $state(0);
  index = $state(0);
  /** By piece. They last while the list is open. */
  readonly prices = new SvelteMap<string, MentionPrice>();
  #dismissed = $state(false);
  #found = $state.raw<{ for: Begun; options: Option[] }>();
  readonly #field: Field;

  readonly #open = $derived(this.focused && !this.#dismissed);
  readonly begun = $derived(this.#open ? begunAt(draft.text, this.caret) : undefined);
  readonly options = $derived.by(() => {
    if (this.begun) return this.#found?.options ?? [];
    // The list would cover the reason why the command was refused.
    return this.#open && !draft.failure ? commandOptions(draft.text) : [];
  });
  readonly active: Option | undefined = $derived(this.options[this.index]);

  constructor(field: Field) {
    this.#field = field;
  }

  /** Call it whenever `begun` changes. */
  readonly look = coalesced(async () => {
    const { begun } = this;
    if (!begun) {
      this.#found = undefined;
      return this.prices.clear();
    }
    // A path can still be typed in full.
    this.#found = { for: begun, options: await mentionOptions(begun).catch(() => []) };
    if (!this.active) this.index = 0;
    void this.#price();
  });

  readonly #price = coalesced(async () => {
    const wanted = (this.#found?.options ?? []).filter(
      ({ piece, resource }) => !resource && !this.prices.has(piece),
    );
    await Promise.allSettled(
      wanted.map(async ({ piece, excerpt }) => {
        const [price] = excerpt
          ? [await backend.composer.PriceExcerpt(session.id, excerpt)]
          : await backend.composer.Price(session.id, [piece]);
        if (price && this.begun) this.prices.set(piece, price);
      }),
    );
  });

  reset(): void {
    this.index = 0;
    this.#dismissed = false;
  }

  dismiss(): void {
    this.#dismissed = true;
  }

  async accept({ piece, excerpt }: Option): Promise<void> {
    const { text } = draft;
    const { from, to } = this.begun ?? { from: 0, to: text.length };
    try {
      const written = excerpt ? await backend.composer.Keep(session.id, excerpt) : piece;
      if (!draft.text.startsWith(text.slice(0, to))) return;
      this.#field.replace(from, draft.text[to] === ' ' ? to + 1 : to, `${written} `);
    } catch (reason) {
      draft.failure = messageOf(reason);
    }
  }

  /** Tells whether the key was the list's. */
  handleKey(event: KeyboardEvent): boolean {
    const { active, options } = this;
    if (isComposing(event) || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return false;
    if ((event.key === 'Tab' || event.key === 'Enter') && (active || this.#behind))
      void this.#complete(event.key);
    else if (!active) return false;
    else if (event.key === 'ArrowDown') this.index = (this.index + 1) % options.length;
    else if (event.key === 'ArrowUp') this.index = (this.index || options.length) - 1;
    else if (event.key === 'Escape') this.dismiss();
    else return false;
    event.preventDefault();
    return true;
  }

  /** A quick typist is ahead of the list, and means what it is about to show. */
  get #behind(): boolean {
    const [begun, listed] = [this.begun, this.#found?.for];
    return begun !== undefined && (begun.query !== listed?.query || begun.lines !== listed.lines);
  }

  /** Enter sends where there is nothing left to complete. */
  async #complete(key: 'Tab' | 'Enter'): Promise<void> {
    if (this.#behind) await this.look();
    const { active, begun } = this;
    const typed = begun ? draft.text.slice(begun.from, begun.to) : draft.text;
    if (key === 'Enter' && (!active || active.piece === typed)) this.#field.send();
    else if (active) await this.accept(active);
  }
}
