import { isolateHistory } from '@codemirror/commands';
import { StateEffect, type EditorSelection } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { mount, unmount } from 'svelte';
import type { TextBuffer } from '$features/editor/buffer.svelte';
import type { OpenFile } from '$features/editor/file.svelte';
import { tabs } from '$features/editor/tabs.svelte';
import { session } from '$features/session/session.svelte';
import { type Aside, backend, onPush, type RewriteAttempt, type RewriteReply } from '$lib/backend';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { messageOf, notices } from '$lib/notices.svelte';
import { applied, hunksBetween } from './hunks';
import { rewrites } from './open.svelte';
import { hunksIn, linesIn, preview, type Proposal, setPreview } from './preview';
import { replacementIn } from './reply';
import RewriteCard from './RewriteCard.svelte';

/** More than Go sends of the text around the selection, so that no key is cut in two before it is hidden. */
const surroundings = 20_000;

/** One rewrite of some lines, from the prompt to the user's verdict. */
export class Rewrite {
  readonly card = document.createElement('div');
  instruction = $state('');
  problem = $state('');
  /** The latest request. */
  aside = $state.raw<Aside>();
  /** The instructions that led to the proposal. */
  attempts = $state.raw<RewriteAttempt[]>([]);
  wantsFocus = $state(true);
  /** The name of the request in flight. */
  #asking = $state('');
  #proposal = $state.raw<Proposal>();
  readonly #file: OpenFile;
  readonly #buffer: TextBuffer;
  readonly #mounted: object;
  /** The user's selection, and the cursor that the prompt put in its place. Any edit or move replaces that. */
  readonly #selections: { taken: EditorSelection; left: EditorSelection };

  readonly tabIsOpen = $derived.by(() => tabs.all.some(({ seat }) => seat?.buffer === this.#buffer));
  readonly streaming = $derived(this.#asking !== '');
  readonly hunks = $derived.by(() => hunksIn(this.#buffer.state));
  readonly overtaken = $derived(!this.streaming && this.#proposal !== undefined && !this.hunks);
  readonly acceptable = $derived(!this.streaming && (this.hunks?.length ?? 0) > 0);

  constructor(file: OpenFile, buffer: TextBuffer) {
    this.#file = file;
    this.#buffer = buffer;
    const { doc, selection } = buffer.state;
    const { from, to, empty } = selection.main;
    const range = { from: doc.lineAt(from).from, to: doc.lineAt(empty ? to : to - 1).to };
    // This changes nothing if the editor has the field already.
    buffer.edit({ effects: StateEffect.appendConfig.of(preview) });
    buffer.edit({ selection: { anchor: range.from }, effects: setPreview.of({ ...range, card: this.card }) });
    this.#selections = { taken: selection, left: buffer.state.selection };
    this.reveal();
    this.#mounted = mount(RewriteCard, { target: this.card, props: { rewrite: this } });
  }

  reveal(): void {
    const from = this.#buffer.state.field(preview)?.from ?? 0;
    this.#buffer.edit({ effects: EditorView.scrollIntoView(from, { yMargin: 120 }) });
    this.wantsFocus = true;
  }

  /** Asks for a rewrite, or for a better one. After the user's own edit of the same lines, it starts over from that. */
  async ask(): Promise<void> {
    const again = this.overtaken ? this.attempts.map((attempt) => attempt.instruction) : [];
    const instruction = [...again, this.instruction].join('\n').trim();
    if (this.streaming || !instruction) return;
    const { state } = this.#buffer;
    const { from = 0, to = 0 } = state.field(preview) ?? {};
    const original = linesIn(state);
    const replacement = applied(this.hunks ?? [], original).join('\n');
    const earlier =
      again.length > 0
        ? []
        : this.attempts.map((attempt, index, all) =>
            index === all.length - 1 ? { ...attempt, replacement } : attempt,
          );
    const name = (this.#asking = `rewrite-${Math.random().toString(36).slice(2)}`);
    this.problem = '';
    const stopListening = this.#listen(name, original);
    try {
      const reply = await backend.composer.Rewrite(name, session.id, {
        path: this.#file.path,
        line: state.doc.lineAt(from).number,
        before: state.sliceDoc(Math.max(from - surroundings, 0), from),
        selection: original.join('\n'),
        after: state.sliceDoc(to, to + surroundings),
        earlier,
        instruction,
      });
      if (reply.unrecorded)
        notices.report(
          t('The rewrite’s cost is not in the session. {reason}', { reason: said(reply.unrecorded) }),
        );
      if (this.#asking === name) this.#take(reply, original, earlier, instruction);
    } catch (reason) {
      if (this.#asking === name) this.problem = messageOf(reason);
    }
    stopListening();
    if (this.#asking === name) this.#settle();
  }

  stop(): void {
    if (!this.streaming) return;
    backend.composer.StopRewrite(this.#asking).catch(notices.report);
    this.#settle();
  }

  /** It is one step to undo. */
  accept(): void {
    const { state } = this.#buffer;
    const [shown, { hunks }] = [state.field(preview), this];
    if (!shown || !hunks || !this.acceptable) return;
    const lines = applied(hunks, linesIn(state));
    // With no line left, the last one's end goes too.
    const to = lines.length > 0 ? shown.to : Math.min(shown.to + 1, state.doc.length);
    this.close();
    this.#buffer.edit({
      changes: { from: shown.from, to, insert: lines.join('\n') },
      selection: { anchor: shown.from },
      annotations: isolateHistory.of('full'),
    });
  }

  close(): void {
    this.stop();
    const { taken, left } = this.#selections;
    const selection = this.#buffer.state.selection === left ? taken : undefined;
    this.#buffer.edit({ selection, effects: setPreview.of(undefined) });
    rewrites.delete(this.#buffer);
    void unmount(this.#mounted);
    this.#buffer.focus();
  }

  #take(
    { text, aside }: RewriteReply,
    original: string[],
    earlier: RewriteAttempt[],
    instruction: string,
  ): void {
    const { lines, whole } = replacementIn(text, original);
    const hunks = hunksBetween(original, lines);
    this.aside = aside;
    if (aside.failure) this.problem = said(aside.failure);
    else if (!whole) this.problem = t('The reply broke off, so nothing was changed. Try again.');
    else if (hunks.length === 0) this.problem = t('The model left the lines as they are.');
    if (this.problem) return;
    this.#proposal = { original, hunks };
    this.attempts = [...earlier, { instruction, replacement: lines.join('\n') }];
    this.instruction = '';
  }

  /** Shows the reply as it comes, once a frame. */
  #listen(name: string, original: string[]): () => void {
    let text = '';
    let frame = 0;
    const draw = (): void => {
      frame = 0;
      if (this.#asking === name) this.#show(replacementIn(text.replace(/<\/?[a-z]*$/, ''), original).lines);
    };
    this.#show([]);
    return onPush('delta', ({ delta }) => {
      if (delta?.session !== name) return;
      text += delta.text;
      frame ||= requestAnimationFrame(draw);
    });
  }

  #settle(): void {
    this.#asking = '';
    this.#show();
  }

  #show(arriving?: string[]): void {
    const shown = this.#buffer.state.field(preview);
    if (shown)
      this.#buffer.edit({ effects: setPreview.of({ ...shown, arriving, proposal: this.#proposal }) });
  }
}
