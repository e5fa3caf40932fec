import { draft } from '$features/session/draft.svelte';
import { session } from '$features/session/session.svelte';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { stepsOf } from './steps';

/** Where to go back to: before a step, or before the rewind that `undoes` names. */
export interface RewindTarget {
  session: string;
  step: number;
  undoes: number;
}

/** Which rewind the dialog is open for. */
class Rewind {
  #target = $state.raw<RewindTarget>();
  #returned = '';
  readonly target = $derived(this.#target?.session === session.id ? this.#target : undefined);

  to(step: number): void {
    this.#target = { session: session.id, step, undoes: 0 };
  }

  undo(eventId: number): void {
    this.#target = { session: session.id, step: 0, undoes: eventId };
  }

  /** Puts a rewound message into the composer, in place of the last one unless the user has written there. */
  settleDraft(message: string): void {
    if (draft.text.trim() && draft.text !== this.#returned) return;
    draft.text = '';
    this.#returned = message;
    if (message) draft.takeBack(message);
  }

  close = (): void => {
    this.#target = undefined;
  };
}

export const rewind = new Rewind();

export const rewindCommand: Command = {
  id: 'agent.rewind',
  title: t('Rewind…'),
  menu: 'Review',
  group: 'rewind',
  shortcut: 'Mod+Alt+KeyZ',
  enabled: () => session.transcript.step > 0 && !session.elsewhere,
  run: () => {
    const { entries, step } = session.transcript;
    rewind.to(stepsOf(entries, step).find(({ asked }) => asked)?.step ?? step);
  },
};
