import type { Entry } from '$features/session/entries';
import { summaryOf } from '$features/timeline/words';
import { t } from '$lib/i18n';

export interface StepChoice {
  step: number;
  label: string;
  /** Whether a message of the user's leads to it. */
  asked: boolean;
}

const maxLabel = 70;

/** The steps that are in the conversation, newest first, each named by the first thing in it. */
export function stepsOf(entries: Entry[], latest: number): StepChoice[] {
  const steps = new Map<number, StepChoice>();
  const add = (step: number, text: string, asked = false): void => {
    if (step > latest || steps.has(step) || !text.trim()) return;
    const letters = [
      ...text
        .trim()
        .slice(0, 4 * maxLabel)
        .replace(/\s+/g, ' '),
    ];
    const label = letters.slice(0, maxLabel).join('') + (letters.length > maxLabel ? '…' : '');
    steps.set(step, { step, label, asked });
  };
  for (const entry of entries) {
    if (entry.kind === 'user') add(entry.step, t('You: {message}', { message: entry.text }), true);
    if (entry.kind === 'reply') add(entry.step, entry.text);
    if (entry.kind === 'calls') for (const call of entry.calls) add(call.step, summaryOf(call));
  }
  return [...steps.values()].reverse();
}
