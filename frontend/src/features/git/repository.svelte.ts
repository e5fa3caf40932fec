import { untrack } from 'svelte';
import { on } from 'svelte/events';
import { project } from '$features/project/project.svelte';
import { backend, onPush, type GitStatus } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';
import { kindsByPath } from './kinds';

const settleMs = 120;

/** What git says about the open project. */
class Repository {
  status = $state.raw<GitStatus>();
  failure = $state('');
  /** Counts the answers, for views whose content can change while the status stays the same. */
  reads = $state(0);
  /** Whether the branch switcher is open. */
  choosingBranch = $state(false);

  readonly state = $derived(this.status?.state ?? undefined);
  readonly kinds = $derived(kindsByPath(this.state));
  /** The branch, or the commit if there is none. It needs no git, and so is known first. */
  readonly head = $derived(this.state ? this.state.branch || this.state.commit : project.info.branch);

  #tookMs = 0;
  #timer?: ReturnType<typeof setTimeout>;

  readonly refresh = coalesced(async () => {
    const { dir } = project.info;
    const began = performance.now();
    try {
      const status = await backend.git.Status();
      if (dir !== project.info.dir) return;
      this.status = status;
      this.failure = '';
      this.reads++;
    } catch (reason) {
      if (dir !== project.info.dir) return;
      this.status = undefined;
      this.failure = messageOf(reason);
      this.reads++;
    }
    this.#tookMs = performance.now() - began;
  });

  /** Keeps it up to date for one visit to a folder, until the result is called. */
  watch(): () => void {
    untrack(() => void this.refresh());
    const stops = [
      onPush('files', this.#refreshSoon),
      onPush('resync', this.#refreshSoon),
      onPush('event', ({ event }) => event?.type === 'tool_result' && this.#refreshSoon()),
      on(window, 'focus', this.#refreshSoon),
    ];
    return () => {
      for (const stop of stops) stop();
      clearTimeout(this.#timer);
      this.#timer = this.status = undefined;
      this.failure = '';
      this.choosingBranch = false;
    };
  }

  // The slower the repository, the less often it is asked.
  readonly #refreshSoon = (): void => {
    this.#timer ??= setTimeout(
      () => {
        this.#timer = undefined;
        void this.refresh();
      },
      settleMs + 2 * this.#tookMs,
    );
  };
}

export const repository = new Repository();
