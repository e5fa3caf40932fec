import type { KnowledgeFault, PlanStep, TaskEdits, TaskSheet } from '$lib/backend';
import { recall, remember } from '$lib/remembered';
import type { TaskPart } from './parts.svelte';

const unsavedKey = 'tasks.unsaved';

/** Edits with what they were made to. */
export interface Unsaved {
  base: TaskEdits;
  edits: TaskEdits;
}

/** The fields that each of a task's files holds. */
export const fieldsOf = {
  'task.json': ['title', 'intent', 'tags'],
  'plan.json': ['steps'],
  'sdd.json': ['design', 'decisions', 'components', 'invariants'],
} as const;
export type TaskFile = keyof typeof fieldsOf;

export function editsOf({ task, plan, design }: TaskSheet): TaskEdits {
  return {
    title: task.title,
    intent: task.intent,
    tags: task.tags,
    steps: plan.steps,
    design: design.design,
    decisions: design.decisions,
    components: design.components,
    invariants: design.invariants.map(({ id, text, command = '' }) => ({ id, text, command })),
  };
}

export function partOf({ field }: KnowledgeFault): TaskPart {
  if (field.startsWith('invariants')) return 'verification';
  return /^(design|decisions|components)/.test(field) ? 'design' : 'plan';
}

/** The first of prefix1, prefix2… past those that are or were in use. */
export function freshId(prefix: string, used: { id: string }[]): string {
  const numbers = used.map(({ id }) => Number(/\d{1,6}$/.exec(id)?.[0] ?? 0));
  return prefix + String(Math.max(new Set(used.map(({ id }) => id)).size, ...numbers) + 1);
}

export function blankStep(id: string): PlanStep {
  return { id, title: '', description: '', criteria: [''], paths: [], tags: [], dependsOn: [] };
}

const allUnsaved = (): Record<string, Unsaved> => recall(unsavedKey, {});

export function recallUnsaved(task: string): Unsaved | undefined {
  return new Map(Object.entries(allUnsaved())).get(task);
}

export function rememberUnsaved(task: string, unsaved: Unsaved | undefined): void {
  if (unsaved || recallUnsaved(task)) remember(unsavedKey, { ...allUnsaved(), [task]: unsaved }, 'project');
}
