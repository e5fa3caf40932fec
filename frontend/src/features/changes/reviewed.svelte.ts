import type { LanguageSupport } from '@codemirror/language';
import { backend, type FileReview } from '$lib/backend';
import { loadLanguageFor } from '$lib/code/languages';
import { messageOf } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';

/** Rows are added a page at a time, so that no file can flood the window. */
export const pageOfRows = 400;

/** One file of a review, and how the user has arranged it. Its section comes and goes as the list scrolls. */
export class ReviewedFile {
  content = $state.raw<FileReview>();
  language = $state.raw<LanguageSupport>();
  failure = $state('');
  /** Unset until the user chooses; a file that is kept is then closed. */
  open = $state<boolean>();
  /** The unchanged lines that the user has unfolded. */
  unfolded = $state.raw<number[]>([]);
  /** The stretch of rows that is rendered. */
  window = $state.raw({ from: 0, to: pageOfRows });

  readonly #session: string;
  readonly #path: string;

  constructor(session: string, path: string) {
    this.#session = session;
    this.#path = path;
  }

  unfold(lines: number[]): void {
    const page = lines.slice(0, pageOfRows);
    this.unfolded = [...this.unfolded, ...page];
    this.window = { ...this.window, to: this.window.to + page.length };
  }

  readonly load = coalesced(async () => {
    try {
      const [next, language] = await Promise.all([
        backend.undo.ReviewFile(this.#session, this.#path),
        loadLanguageFor(this.#path),
      ]);
      // Rendering the same rows again would lose the reader's selection.
      if (JSON.stringify(next) !== JSON.stringify(this.content)) this.content = next;
      this.language = language;
      this.failure = '';
    } catch (reason) {
      this.failure = messageOf(reason);
    }
  });
}
