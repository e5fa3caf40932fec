import { SvelteMap } from 'svelte/reactivity';
import { draft } from '$features/session/draft.svelte';
import { session } from '$features/session/session.svelte';
import { backend, type MentionPrice } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';
import { isComposing, isPlainEnter } from './keys';
import { commandOptions, mentionOptions, type Option } from './options';
import { type Begun, begunAt } from './pieces';

/** Offers the commands that the draft could become, or what the @ at the caret could name. */
export class Completion {
  focused = $state(false);
  caret = $state(0);
  index = $state(0);
  /** By piece. They last while the list is open. */
  readonly prices = new SvelteMap<string, MentionPrice>();
  #dismissed = $state(false);
  #found = $state.raw<{ for: Begun; options: Option[] }>();
  readonly #replace: (from: number, to: number, text: string) => void;

  readonly #open = $derived(this.focused && !this.#dismissed);
  readonly begun = $derived(this.#open ? begunAt(draft.text, this.caret) : undefined);
  readonly options = $derived.by(() => {
    if (this.begun) return this.#found?.options ?? [];
    return this.#open ? commandOptions(draft.text) : [];
  });
  readonly active: Option | undefined = $derived(this.options[this.index]);

  constructor(replace: (from: number, to: number, text: string) => void) {
    this.#replace = replace;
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
    const wanted = (this.#found?.options ?? []).filter(({ piece }) => !this.prices.has(piece));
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
      this.#replace(from, draft.text[to] === ' ' ? to + 1 : to, `${written} `);
    } catch (reason) {
      draft.failure = messageOf(reason);
    }
  }

  /** Tells whether the key was the list's. Enter on what is typed in full is not: it sends. */
  handleKey(event: KeyboardEvent): boolean {
    const { active, options } = this;
    if (!active || isComposing(event) || event.shiftKey || event.ctrlKey || event.metaKey) return false;
    if (event.key === 'ArrowDown') this.index = (this.index + 1) % options.length;
    else if (event.key === 'ArrowUp') this.index = (this.index || options.length) - 1;
    else if (event.key === 'Escape') this.dismiss();
    else if (event.key === 'Tab' || (isPlainEnter(event) && !event.altKey && !this.#isTyped(active)))
      void this.#acceptActive();
    else return false;
    event.preventDefault();
    return true;
  }

  #isTyped({ piece }: Option): boolean {
    return piece === (this.begun ? draft.text.slice(this.begun.from, this.begun.to) : draft.text);
  }

  /** A quick typist is ahead of the list, and means what it is about to show. */
  async #acceptActive(): Promise<void> {
    if (this.begun && this.#found?.for.query !== this.begun.query) await this.look();
    if (this.active) await this.accept(this.active);
  }
}
