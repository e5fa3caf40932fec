import { SvelteMap } from 'svelte/reactivity';

export type TaskPart = 'plan' | 'design' | 'verification';

/** The part that each task's tab shows. */
export const shownParts = new SvelteMap<string, TaskPart>();

/** What can be done to a task just now. */
export type TaskActions = Partial<
  Record<'save' | 'approve' | 'execute' | 'pause' | 'merge' | 'verify' | 'cancel' | 'reopen', () => unknown>
>;

/** The tasks on screen, for the commands. */
export const shownTasks = new SvelteMap<string, TaskActions>();
