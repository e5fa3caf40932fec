import { draft } from '$features/session/draft.svelte';
import { slash, typed } from '$features/session/slash.svelte';
import type { SlashCommand } from '$lib/backend';
import { isComposing, isPlainEnter } from './keys';

/** Offers the commands that the draft could become. */
export class Completion {
  focused = $state(false);
  index = $state(0);
  #dismissed = $state(false);

  readonly options = $derived(this.focused && !this.#dismissed ? slash.completing(draft.text) : []);
  readonly active: SlashCommand | undefined = $derived(this.options[this.index]);

  reset(): void {
    this.index = 0;
    this.#dismissed = false;
  }

  accept(command: SlashCommand): void {
    draft.text = `${typed(command)} `;
    this.reset();
  }

  /** Tells whether the key was the list's. Enter on a command that is typed in full is not: it sends. */
  handleKey(event: KeyboardEvent): boolean {
    const { active, options } = this;
    if (!active || isComposing(event) || event.shiftKey || event.ctrlKey || event.metaKey) return false;
    if (event.key === 'ArrowDown') this.index = (this.index + 1) % options.length;
    else if (event.key === 'ArrowUp') this.index = (this.index || options.length) - 1;
    else if (event.key === 'Escape') this.#dismissed = true;
    else if (event.key === 'Tab' || (isPlainEnter(event) && draft.text !== typed(active)))
      this.accept(active);
    else return false;
    event.preventDefault();
    return true;
  }
}
