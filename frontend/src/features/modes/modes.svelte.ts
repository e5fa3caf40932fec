import { session } from '$features/session/session.svelte';
import { eventsOf } from '$features/session/transcript';
import { backend, type SessionMode, type WorkMode } from '$lib/backend';
import { commands } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { notices } from '$lib/notices.svelte';
import { queue } from '$lib/turns';

export const modeOrder: WorkMode[] = ['work', 'plan', 'execute'];

/** The shown session's mode and active task. A blank session has a mode and no events, so Go is asked. */
class Modes {
  #told = $state.raw<SessionMode & { session: string }>();
  readonly #current = $derived(this.#told?.session === session.id ? this.#told : undefined);
  /** Quick presses each take the mode one further, and an old answer never replaces a newer one. */
  readonly #inTurn = queue();
  #notice = 0;

  readonly mode = $derived(this.#current?.mode ?? 'work');
  /** The active task's id, or ''. */
  readonly task = $derived(this.#current?.task ?? '');
  readonly title = $derived(this.#current?.title || this.task);
  /** Whether a plan is being carried out. */
  readonly executing = $derived(Boolean(session.feed?.active) && session.transcript.job === 'execute');
  readonly #started = $derived(
    eventsOf(session.transcript, 'execution_started').findLast(({ data }) => data.task === this.task),
  );
  readonly begun = $derived(this.#started !== undefined);
  readonly pausing = $derived(
    this.executing &&
      eventsOf(session.transcript, 'pause_requested').some(
        ({ id }) => id > (session.transcript.runs.at(-1)?.eventId ?? 0),
      ),
  );
  /** How many of the task's steps are committed, once it has begun in this session. */
  readonly progress = $derived.by(() => {
    if (!this.#started) return undefined;
    const { id, data } = this.#started;
    const since = eventsOf(session.transcript, 'step_committed').filter((event) => event.id > id);
    return { done: Math.min(data.committed + since.length, data.steps), total: data.steps };
  });

  /** Call it in an effect, and the mode is kept up to date for as long as that lives. */
  follow(): void {
    const { id, feed, transcript, turns } = session;
    void [turns, feed?.active, transcript.kept.length, transcript.keptOut];
    // A failure to load is the feed's to report.
    if (feed?.loaded) this.#ask(id, () => backend.tasks.Mode(id)).catch(() => undefined);
  }

  choose(mode: WorkMode): Promise<void> {
    return this.#change(() => mode);
  }

  cycle(): Promise<void> {
    return this.#change(() => modeOrder[modeOrder.indexOf(this.mode) + 1] ?? 'work');
  }

  /** Starts or resumes the active task. With `adopt`, files that are in no commit yet are committed first. */
  async start(adopt = false): Promise<void> {
    // A refusal changes the mode too.
    await backend.tasks.Execute(session.id, '', adopt).finally(() => session.turns++);
  }

  async #change(next: () => WorkMode): Promise<void> {
    const { id } = session;
    notices.dismiss(this.#notice);
    await this.#ask(id, () => backend.tasks.SetMode(id, next())).catch(notices.report);
  }

  #tell(notice: string): void {
    notices.dismiss(this.#notice);
    this.#notice = notices.hint(said(notice), {
      label: t('Show the tasks'),
      run: () => commands.run('view.tasks'),
    });
  }

  #ask(id: string, request: () => Promise<SessionMode>): Promise<void> {
    return this.#inTurn(async () => {
      const told = await request();
      if (id === session.id) this.#told = { ...told, session: id };
      if (told.notice) this.#tell(told.notice);
    });
  }
}

export const modes = new Modes();
