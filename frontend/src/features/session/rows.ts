import type { Component } from 'svelte';
import type { SessionEvent } from '$lib/backend';

export type EventOf<Type extends SessionEvent['type']> = Extract<SessionEvent, { type: Type }>;

export interface RowProps<Type extends SessionEvent['type']> {
  event: EventOf<Type>;
}

/** A row is loaded when first shown. With `null` the event has no row, and is only kept for `eventsOf`. */
type Rows = {
  [Type in SessionEvent['type']]?: (() => Promise<{ default: Component<{ event: EventOf<Type> }> }>) | null;
};

/** The events that a feature shows by itself. */
export const featureRows: Rows = {
  todos_updated: null,
  mode_changed: () => import('$features/modes/ModeRow.svelte'),
  task_written: () => import('$features/modes/PlanRow.svelte'),
  execution_started: () => import('$features/modes/StartedRow.svelte'),
  step_begun: () => import('$features/modes/StepRow.svelte'),
  step_reviewed: () => import('$features/modes/ReviewRow.svelte'),
  step_committed: () => import('$features/modes/CommitRow.svelte'),
  pause_requested: () => import('$features/modes/PauseRow.svelte'),
  execution_paused: () => import('$features/modes/PauseRow.svelte'),
  execution_done: () => import('$features/modes/DoneRow.svelte'),
  task_merged: () => import('$features/modes/MergedRow.svelte'),
  contest_started: () => import('$features/contest/ContestRow.svelte'),
  entry_started: null,
  entry_ended: null,
  contest_ended: null,
  contest_decided: () => import('$features/contest/DecisionRow.svelte'),
  evaluation_started: () => import('$features/evaluator/RoundRow.svelte'),
  evaluated: () => import('$features/evaluator/VerdictRow.svelte'),
  session_started: null,
  set_up_started: () => import('$features/worktree/SetUpRow.svelte'),
  set_up_ended: null,
  worktree_entered: () => import('$features/worktree/EnteredRow.svelte'),
  worktree_merged: () => import('$features/worktree/MergedRow.svelte'),
  conflict_settled: () => import('$features/worktree/SettledRow.svelte'),
  verify_requested: null,
  task_verified: () => import('$features/tasks/VerifiedRow.svelte'),
  survey_ended: () => import('$features/agents/SurveyRow.svelte'),
};
