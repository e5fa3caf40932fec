import type { LucideIcon } from '@lucide/svelte';
import Ban from '@lucide/svelte/icons/ban';
import CircleCheck from '@lucide/svelte/icons/circle-check';
import CircleDashed from '@lucide/svelte/icons/circle-dashed';
import CircleDot from '@lucide/svelte/icons/circle-dot';
import CirclePause from '@lucide/svelte/icons/circle-pause';
import CircleX from '@lucide/svelte/icons/circle-x';
import LoaderCircle from '@lucide/svelte/icons/loader-circle';
import type { InvariantState, StepState, TaskStatus, UncheckedReason } from '$lib/backend';
import { t } from '$lib/i18n';

export interface Look {
  name: string;
  icon: LucideIcon;
  colour: string;
  spins?: boolean;
}

export const taskLooks: Record<TaskStatus, Look> = {
  draft: { name: t('task|Draft'), icon: CircleDashed, colour: 'text-muted' },
  approved: { name: t('task|Approved'), icon: CircleDot, colour: 'text-accent' },
  running: { name: t('task|Running'), icon: LoaderCircle, colour: 'text-accent', spins: true },
  paused: { name: t('task|Paused'), icon: CirclePause, colour: 'text-warning' },
  done: { name: t('task|Done'), icon: CircleCheck, colour: 'text-success' },
  cancelled: { name: t('task|Cancelled'), icon: Ban, colour: 'text-muted' },
};

export const invariantLooks: Record<InvariantState, Look> = {
  verified: { name: t('invariant|Verified'), icon: CircleCheck, colour: 'text-success' },
  failing: { name: t('invariant|Failing'), icon: CircleX, colour: 'text-danger' },
  unchecked: { name: t('invariant|Unchecked'), icon: CircleDashed, colour: 'text-muted' },
};

export const uncheckedReasons: Record<UncheckedReason, string> = {
  no_command: t('It has no command.'),
  not_run: t('Its command has not run.'),
  denied: t('Its command was not allowed to run.'),
  command_changed: t('Its command has changed since it ran.'),
  code_changed: t('The files have changed since it ran.'),
};

const stepNames: Record<StepState, string> = {
  pending: '',
  working: t('step|Working'),
  reviewing: t('step|In review'),
  committing: t('step|Committing'),
  done: t('step|Done'),
  failed: t('step|Failed'),
  skipped: t('step|Skipped'),
};

export const isInHand = (state: StepState): boolean => ['working', 'reviewing', 'committing'].includes(state);

/** A step that is in hand while nothing runs was stopped there. */
export function stepInWords(state: StepState, live: boolean): string {
  return isInHand(state) && !live ? t('step|Stopped') : stepNames[state];
}

export function stepsInWords(done: number, steps: number): string {
  return done === 0
    ? t('{steps, plural, one {# step} other {# steps}}', { steps })
    : t('{done} of {steps, plural, one {# step} other {# steps}}', { done, steps });
}

export const shortCommit = (commit: string): string => commit.slice(0, 7);
