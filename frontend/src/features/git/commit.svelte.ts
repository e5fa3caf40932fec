import { backend } from '$lib/backend';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { messageOf } from '$lib/notices.svelte';
import { recall, remember } from '$lib/remembered';
import { repository } from './repository.svelte';

const messageKey = 'git.message';

type Work = 'draft' | 'commit';

/** The message being written, and the draft or commit that is under way. It outlives the view. */
class CommitForm {
  #message = $state('');
  #drafted = '';
  #stopped = false;
  busy = $state<Work>();
  problem = $state('');
  /** What became of the last commit or switch, and what was skipped for it. */
  done = $state('');
  skipped = $state('');

  readonly hasStaged = $derived(
    repository.status?.conflicted === 0 &&
      (repository.status.staged > 0 || repository.state?.operation === 'merge'),
  );
  readonly canCommit = $derived(!this.busy && this.hasStaged && this.#message.trim() !== '');
  readonly canDraft = $derived(!this.busy && (repository.status?.staged ?? 0) > 0);

  get message(): string {
    return this.#message;
  }

  set message(text: string) {
    this.#message = text;
    remember(messageKey, text, 'project');
  }

  restore(): void {
    this.#message = recall(messageKey, '');
    this.clearOutcome();
  }

  clearOutcome(): void {
    this.problem = this.done = this.skipped = '';
  }

  async draft(): Promise<void> {
    if (this.#message.trim() && this.#message !== this.#drafted) {
      const choice = await confirmation.ask({
        title: t('Replace your message?'),
        detail: t('The draft takes the place of what you have written.'),
        choices: [t('Replace')],
      });
      if (!choice) return;
    }
    await this.#attempt('draft', async () => {
      const drafted = await backend.git.Draft();
      if (!this.#stopped) this.message = this.#drafted = drafted;
    });
  }

  commit(): Promise<void> {
    return this.#attempt('commit', async () => {
      const { commit, note } = await backend.git.Commit(this.#message).finally(repository.refresh);
      this.message = '';
      this.done = t('Committed as {commit}.', { commit });
      this.skipped = said(note);
    });
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await backend.git.Stop();
  }

  async #attempt(work: Work, job: () => Promise<void>): Promise<void> {
    this.clearOutcome();
    this.busy = work;
    this.#stopped = false;
    await job().catch((reason: unknown) => {
      if (!this.#stopped) this.problem = messageOf(reason);
    });
    this.busy = undefined;
  }
}

export const commitForm = new CommitForm();
