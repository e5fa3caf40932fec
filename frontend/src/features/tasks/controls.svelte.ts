import { tick } from 'svelte';
import { session } from '$features/session/session.svelte';
import { Attempt } from '$lib/attempt.svelte';
import { backend } from '$lib/backend';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { notices } from '$lib/notices.svelte';
import { execute, verify } from './actions';
import { partOf } from './edits';
import { shownParts, type TaskActions } from './parts.svelte';
import type { OpenTask } from './task.svelte';

/** The buttons of a task's tab: which of them apply, and how the last one fared. */
export class TaskControls {
  readonly attempt = new Attempt();
  /** The session that was asked to pause. */
  #pausing = $state('');
  readonly #task: OpenTask;

  constructor(task: OpenTask) {
    this.#task = task;
  }

  get pausing(): boolean {
    return this.#pausing !== '' && this.#pausing === this.#task.sheet.executor;
  }

  get needsApproval(): boolean {
    return this.#task.dirty || !this.#task.sheet.approved;
  }

  get actions(): TaskActions {
    const { id, sheet, edits, dirty, failure } = this.#task;
    const { status, executor, faults, unmerged } = sheet;
    const open = status !== 'done' && status !== 'cancelled';
    const sound = open && faults.length === 0 && edits.steps.length > 0;
    const offer = (applies: boolean, job: () => Promise<unknown>) =>
      applies && !failure ? () => this.#run(job) : undefined;
    const saved = (job: () => Promise<unknown>) => async () => (await this.#save()) && job();
    return {
      save: offer(dirty, () => this.#save()),
      approve: offer(sound && this.needsApproval, () => this.#approve()),
      execute: offer(sound && !executor, async () => (await this.#approve()) && execute(id)),
      pause: offer(executor !== '', () => this.#pause(executor)),
      merge: offer(unmerged && !executor, () => this.#merge()),
      verify: offer(
        !executor && edits.invariants.some(({ command }) => command),
        saved(() => verify(id)),
      ),
      cancel: offer(open && !executor, () => backend.tasks.Cancel(id)),
      reopen: offer(status === 'cancelled', () => backend.tasks.Reopen(id)),
    };
  }

  async #run(job: () => Promise<unknown>): Promise<void> {
    if (this.attempt.busy) return;
    await this.attempt.run(job);
    await this.#task.refresh();
  }

  async #save(): Promise<boolean> {
    const task = this.#task;
    if (await task.save()) return true;
    const [fault] = task.faults;
    if (!fault) return false;
    shownParts.set(task.id, partOf(fault));
    const step = task.edits.steps[Number(/^steps\[(\d+)]/.exec(fault.field)?.[1])];
    if (step) task.unfolded.set(step.id, true);
    await tick();
    document.querySelector<HTMLElement>(`[data-task="${task.id}"] [aria-invalid]`)?.focus();
    return false;
  }

  /** Only what is on screen is approved: a change on disk that is not yet shown is refused. */
  async #approve(): Promise<boolean> {
    const task = this.#task;
    if (!this.needsApproval) return true;
    if (task.dirty) {
      const { version } = task.sheet;
      await task.refresh();
      if (task.sheet.version !== version)
        throw new Error(t('The task has just changed on disk. Read it again before you approve it.'));
      if (!(await this.#save())) return false;
    }
    await backend.tasks.Approve(task.id, task.sheet.digest);
    return true;
  }

  async #pause(executor: string): Promise<void> {
    await backend.tasks.Pause(executor);
    this.#pausing = executor;
  }

  /** Call it in an effect. */
  settle(): void {
    if (!this.#task.sheet.executor) this.#pausing = '';
  }

  async #merge(): Promise<void> {
    const outcome = await backend.tasks.Merge(session.id, this.#task.id);
    notices.offer(said(outcome), undefined);
  }
}
