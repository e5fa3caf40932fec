import { session } from '$features/session/session.svelte';
import type { Command } from '$lib/commands.svelte';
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
  readonly target = $derived(this.#target?.session === session.id ? this.#target : undefined);

  to(step: number): void {
    this.#target = { session: session.id, step, undoes: 0 };
  }

  undo(eventId: number): void {
    this.#target = { session: session.id, step: 0, undoes: eventId };
  }

  close = (): void => {
    this.#target = undefined;
  };
}

export const rewind = new Rewind();

export const rewindCommand: Command = {
  id: 'agent.rewind',
  title: 'Rewind…',
  menu: 'Agent',
  group: 'review',
  shortcut: 'Mod+Alt+KeyZ',
  enabled: () => session.transcript.step > 0 && !session.elsewhere,
  run: () => {
    const { entries, step } = session.transcript;
    rewind.to(stepsOf(entries, step).find(({ asked }) => asked)?.step ?? step);
  },
};
