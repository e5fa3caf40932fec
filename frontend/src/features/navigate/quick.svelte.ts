import { flushSync } from 'svelte';
import { tabs } from '$features/editor/tabs.svelte';
import { messageOf, notices } from '$lib/notices.svelte';
import { onlyNote, type Choice, type Listing, type Mode } from './choice';
import { fileMode } from './files';
import { lineMode } from './lines';
import { paletteMode } from './palette';
import { endPeek } from './peek';
import { fileSymbolMode, projectSymbolMode } from './symbols';

export const prefixedModes = [paletteMode, lineMode, fileSymbolMode, projectSymbolMode];

function modeOf(text: string): Mode {
  // A Chinese input method types these signs full width, and > as 》.
  const first = text.charAt(0).normalize('NFKC').replace('》', '>');
  return prefixedModes.find(({ prefix }) => prefix === first) ?? fileMode;
}

/** The one input for files, commands, lines and symbols. */
class Quick {
  isOpen = $state(false);
  text = $state('');
  listing = $state.raw<Listing>({ choices: [] });
  index = $state(0);
  waiting = $state(false);
  mode = $derived(modeOf(this.text));

  #origin: Element | null = null;
  #listers: Partial<Record<string, ReturnType<Mode['begin']>>> = {};
  #asked = 0;
  #acceptsAnswer = false;
  #cycling = false;

  /** Opening it again in the same mode selects the next row. */
  open(mode: Mode): void {
    if (this.isOpen && this.mode === mode) {
      this.#cycling = mode === fileMode;
      return this.step(1);
    }
    if (!this.isOpen) {
      this.#origin = document.activeElement;
      this.#listers = {};
    }
    this.type(mode.prefix);
    this.isOpen = true;
    // The field has the focus before the next key arrives.
    flushSync();
  }

  type(text: string): void {
    if (!this.isOpen || modeOf(text) !== this.mode) this.listing = { choices: [] };
    this.text = text;
    this.#acceptsAnswer = this.#cycling = false;
    void this.#ask(false);
  }

  /** Asks again, and keeps the selection on its row. */
  refresh(): void {
    if (this.isOpen && this.mode === fileMode) void this.#ask(!this.waiting && this.index > 0);
  }

  select(index: number): void {
    this.index = Math.max(Math.min(index, this.listing.choices.length - 1), 0);
    this.listing.choices[this.index]?.peek?.();
  }

  /** Goes round at the ends. */
  step(by: 1 | -1): void {
    const { length } = this.listing.choices;
    if (length > 0) this.select((this.index + by + length) % length);
  }

  /** Enter means what was typed, so it waits for that text's answer. */
  acceptSelected(): void {
    const choice = this.listing.choices[this.index];
    if (this.waiting) this.#acceptsAnswer = true;
    else if (choice) this.accept(choice);
  }

  /** Letting go of Ctrl after Ctrl+P, P opens the file that was reached. */
  releaseModifier(): void {
    if (this.#cycling && this.isOpen) this.acceptSelected();
  }

  accept(choice: Choice): void {
    this.cancel();
    Promise.resolve(choice.accept()).catch(notices.report);
  }

  /** Closes, and gives the focus back. */
  cancel(): void {
    this.close();
    if (this.#origin instanceof HTMLElement) this.#origin.focus({ preventScroll: true });
    // The tab that had it may have given way to a file that was still being read.
    if (document.activeElement?.closest('[data-keeps-focus]')) void tabs.focus();
  }

  close(): void {
    this.isOpen = this.waiting = false;
    this.#asked++;
    endPeek();
  }

  async #ask(keepsRow: boolean): Promise<void> {
    const asked = ++this.#asked;
    const { prefix, begin } = this.mode;
    const text = this.text.slice(prefix.length).trim();
    let listing: Listing;
    this.waiting = true;
    try {
      listing = await (this.#listers[prefix] ??= begin())(text);
    } catch (reason) {
      listing = onlyNote(messageOf(reason));
    }
    if (asked !== this.#asked) return;
    const before = this.listing.choices[this.index];
    const same = ({ label, detail }: Choice): boolean => label === before?.label && detail === before.detail;
    this.listing = listing;
    this.waiting = false;
    if (text || keepsRow) this.select(keepsRow ? listing.choices.findIndex(same) : 0);
    else this.index = 0;
    if (listing.choices.length === 0) endPeek();
    if (this.#acceptsAnswer) this.acceptSelected();
  }
}

export const quick = new Quick();
