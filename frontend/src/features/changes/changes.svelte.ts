import { coalesced } from '$lib/turns';
import { session } from '$features/session/session.svelte';
import { backend, type Change, onPush } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { coveredBy } from '$lib/paths';

/** The files that the shown session's file tools changed. */
class Changes {
  #listed = $state.raw({ session: '', all: [] as Change[], failure: '' });
  readonly #current = $derived(this.#listed.session === session.id ? this.#listed : undefined);
  readonly all: Change[] = $derived(this.#current?.all ?? []);
  readonly failure = $derived(this.#current?.failure ?? '');

  constructor() {
    onPush('resync', this.refresh);
    onPush('files', ({ paths = [] }) => {
      if (this.all.map((change) => change.path).some(coveredBy(paths))) void this.refresh();
    });
    $effect.root(() => {
      $effect(() => {
        if (session.transcript.writes > 0) void this.refresh();
      });
    });
  }

  readonly refresh = coalesced(async () => {
    const { id } = session;
    if (!id) return;
    try {
      this.#listed = { session: id, all: await backend.agent.Changes(id), failure: '' };
    } catch (reason) {
      this.#listed = { session: id, all: this.all, failure: messageOf(reason) };
    }
  });
}

export const changes = new Changes();
