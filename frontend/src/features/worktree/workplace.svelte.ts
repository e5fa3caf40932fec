import { draft } from '$features/session/draft.svelte';
import { session } from '$features/session/session.svelte';
import { Attempt } from '$lib/attempt.svelte';
import { backend, type Workplace } from '$lib/backend';
import { coalesced } from '$lib/turns';

/** Where the shown session works, and its way into a worktree. */
class Place {
  #known = $state.raw<{ session: string; place: Workplace }>();
  readonly now = $derived(this.#known?.session === session.id ? this.#known.place : undefined);
  /** The name of its worktree, while that exists. */
  readonly worktree = $derived(this.now && !this.now.gone ? this.now.worktree : '');
  readonly starting = new Attempt();
  /** The session that the latest start was for. */
  startedFor = $state('');
  /** Whether the list of all worktrees is open. */
  listing = $state(false);
  /** Counts what the user has done to any worktree. */
  edition = $state(0);

  readonly refresh = coalesced(async () => {
    const { id } = session;
    // The feed reports a backend that is down.
    const place = id ? await backend.worktrees.Place(id).catch(() => undefined) : undefined;
    if (place) this.#known = { session: id, place };
  });

  async start(): Promise<void> {
    const { id } = session;
    this.startedFor = id;
    const there = await this.starting.run(() => backend.worktrees.Start(id));
    if (there && session.id === id) await moveTo(there);
    await this.refresh();
  }

  async cancel(): Promise<void> {
    this.starting.reset();
    await backend.agent.Stop(this.startedFor);
  }
}

/** Shows the session in which the shown one goes on, and takes the draft along. */
export async function moveTo(id: string): Promise<void> {
  if (id !== session.id) {
    const { text } = draft;
    draft.text = '';
    await session.show(id);
    if (text) draft.takeBack(text);
  }
  draft.wantsFocus = true;
}

export const workplace = new Place();
