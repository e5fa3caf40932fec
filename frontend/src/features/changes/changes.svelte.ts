import { session } from '$features/session/session.svelte';
import { backend, onPush, type Review } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { coveredBy } from '$lib/paths';
import { coalesced } from '$lib/turns';

const nothing: Review = { files: [], uncovered: [] };

/** The files that differ by the shown session's doing. */
class Changes {
  #listed = $state.raw({ session: '', review: nothing, failure: '' });
  readonly #current = $derived(this.#listed.session === session.id ? this.#listed : undefined);
  readonly #review = $derived(this.#current?.review ?? nothing);
  readonly all = $derived(this.#review.files);
  readonly uncovered = $derived(this.#review.uncovered);
  readonly failure = $derived(this.#current?.failure ?? '');
  readonly loading = $derived(!session.feed?.loaded || (session.transcript.writes > 0 && !this.#current));
  readonly added = $derived(this.all.reduce((sum, { added }) => sum + added, 0));
  readonly removed = $derived(this.all.reduce((sum, { removed }) => sum + removed, 0));
  readonly unreviewed = $derived(this.all.filter(({ kept }) => !kept).length);

  constructor() {
    onPush('resync', this.refresh);
    onPush('files', ({ paths = [] }) => {
      if (this.all.map((change) => change.path).some(coveredBy(paths))) void this.refresh();
    });
    // Only the folders that the user has looked into are watched.
    window.addEventListener('focus', () => this.all.length > 0 && void this.refresh());
    $effect.root(() => {
      $effect(() => {
        if (session.transcript.writes > 0) void this.refresh();
      });
    });
  }

  readonly refresh = coalesced(async () => {
    const { id } = session;
    if (!id) return;
    const began = performance.now();
    try {
      this.#listed = { session: id, review: await backend.undo.Review(id), failure: '' };
    } catch (reason) {
      this.#listed = { session: id, review: this.#review, failure: messageOf(reason) };
    }
    // Thousands of files are slow to compare, and a run asks for that at every step. The run comes first.
    if (session.running) await new Promise((resolve) => setTimeout(resolve, performance.now() - began));
  });
}

export const changes = new Changes();
