import { SvelteMap } from 'svelte/reactivity';
import { session } from '$features/session/session.svelte';
import { backend } from '$lib/backend';
import { recall, remember } from '$lib/remembered';
import { type LineComment, lineOf, messageFor } from './comments';
import { linesOf } from './rows';

const keyOf = (id: string): string => `review.comments.${id}`;

async function upToDate(id: string, comment: LineComment): Promise<LineComment> {
  // A file that no longer differs can't be loaded, and the quote still says which line was meant.
  const file = await backend.undo.ReviewFile(id, comment.path).catch(() => undefined);
  const lines = linesOf((comment.side === 'old' ? file?.before : file?.after) ?? '');
  return { ...comment, line: lineOf(comment, lines) ?? comment.line };
}

/** The shown session's comments that are not sent yet. Each keystroke is kept, so a reload loses nothing. */
class Commenting {
  readonly #bySession = new SvelteMap<string, LineComment[]>();
  /** The comment whose field is open, and its text from before. */
  editing = $state.raw<{ id: number; before: string }>();
  /** Set until that field has taken the focus. */
  wantsFocus = false;

  readonly all = $derived(
    this.#of(session.id).filter(({ id, text }) => text.trim() || id === this.editing?.id),
  );
  readonly written = $derived(this.all.filter(({ text }) => text.trim()));

  begin(place: Omit<LineComment, 'id' | 'text'>): void {
    const comment = { ...place, id: Math.max(Date.now(), ...this.all.map(({ id }) => id + 1)), text: '' };
    this.#store(session.id, [...this.written, comment]);
    this.edit(comment);
  }

  edit({ id, text }: LineComment): void {
    this.editing = { id, before: text };
    this.wantsFocus = true;
  }

  write(id: number, text: string): void {
    this.#store(
      session.id,
      this.all.map((each) => (each.id === id ? { ...each, text } : each)),
    );
  }

  cancel(): void {
    if (this.editing) this.write(this.editing.id, this.editing.before);
    this.editing = undefined;
  }

  remove(id: number): void {
    this.#store(
      session.id,
      this.all.filter((each) => each.id !== id),
    );
  }

  async send(): Promise<void> {
    const { id } = session;
    const sent = this.written;
    const comments = await Promise.all(sent.map((comment) => upToDate(id, comment)));
    await backend.agent.Send(id, messageFor(comments), 'steer');
    session.turns++;
    this.#store(
      id,
      this.#of(id).filter((each) => !sent.some(({ id, text }) => id === each.id && text === each.text)),
    );
  }

  #of(id: string): LineComment[] {
    return this.#bySession.get(id) ?? recall(keyOf(id), []);
  }

  #store(id: string, comments: LineComment[]): void {
    this.#bySession.set(id, comments);
    remember(keyOf(id), comments, 'project');
  }
}

export const commenting = new Commenting();
