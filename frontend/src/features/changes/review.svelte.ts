import { session } from '$features/session/session.svelte';
import type { ReviewFile } from '$lib/backend';
import { queue } from '$lib/turns';
import { changes } from './changes.svelte';
import { ReviewedFile } from './reviewed.svelte';
import { hasParts } from './rows';
import { keep, undo } from './verdicts';

/** A hunk, or with none the file as a whole. */
export interface Place {
  path: string;
  hunk?: string;
  /** The user is just past it, so the keys move on from it but pass no verdict on it. */
  past?: boolean;
}

/** Where the user is in the review of the shown session. */
class Review {
  /** What the keys act on. */
  cursor = $state.raw<Place>();
  /** The place that is yet to be scrolled to and focused. */
  sought = $state.raw<Place>();

  #session = '';
  readonly #files = new Map<string, ReviewedFile>();
  // Keys can come faster than files load.
  readonly #enqueue = queue();

  file(path: string): ReviewedFile {
    if (this.#session !== session.id) this.#files.clear();
    this.#session = session.id;
    const file = this.#files.get(path) ?? new ReviewedFile(session.id, path);
    this.#files.set(path, file);
    return file;
  }

  go(place: Place): void {
    this.cursor = this.sought = place;
  }

  show(path: string): void {
    this.file(path).open = true;
    this.go({ path });
  }

  /** Goes to the nearest change that is not kept, round the ends. */
  move(by: 1 | -1): Promise<void> {
    return this.#enqueue(async () => {
      const next = await this.#neighbour(this.cursor, by);
      if (next) this.#visit(next);
    });
  }

  /** Keeps or undoes a place, by default the cursor's. With `advance`, it then goes on to the next change. */
  settle(action: 'keep' | 'undo', given?: Place, advance = true): Promise<void> {
    return this.#enqueue(async () => {
      const place = given ?? this.cursor;
      const file = changes.all.find(({ path }) => path === place?.path);
      if (!place || place.past || !file) return;
      const next = advance ? await this.#neighbour(place, 1, !place.hunk) : undefined;
      if (!(await (action === 'keep' ? keep : undo)(file, place.hunk))) return;
      const reviewed = this.file(file.path);
      const left = changes.all.find(({ path }) => path === file.path);
      if (left) await reviewed.load();
      if (left?.kept) reviewed.open = undefined;
      if (next) this.#visit(next);
      else this.cursor = { ...place, past: true };
    });
  }

  #visit(place: Place): void {
    this.file(place.path).open = true;
    this.go(place);
  }

  async #placesIn({ path }: ReviewFile): Promise<(Place & { kept: boolean })[]> {
    const file = this.file(path);
    if (!file.content) await file.load();
    const hunks = file.content && hasParts(file.content) ? file.content.hunks : [];
    if (hunks.length === 0) return [{ path, kept: file.content?.kept ?? false }];
    return hunks.map(({ id, kept }) => ({ path, hunk: id, kept }));
  }

  async #neighbour(from: Place | undefined, by: 1 | -1, leaveFile = false): Promise<Place | undefined> {
    const files = by > 0 ? changes.all : changes.all.toReversed();
    const start = files.findIndex(({ path }) => path === from?.path);
    const round = start < 0 ? files : [...files.slice(start), ...files.slice(0, start + 1)];
    for (const [index, file] of round.entries()) {
      const here = file.path === from?.path;
      // A file's header lies before its hunks.
      const passed = here && (leaveFile || (index === 0 && by < 0 && !from.hunk));
      if (file.kept || passed) continue;
      const places = await this.#placesIn(file);
      if (by < 0) places.reverse();
      const at = here ? places.findIndex(({ hunk }) => hunk === from.hunk) : -1;
      const ahead = index === 0 ? places.slice(at + 1) : places.slice(0, at < 0 ? undefined : at);
      const found = ahead.find(({ kept }) => !kept);
      if (found) return { path: found.path, hunk: found.hunk };
    }
    return undefined;
  }
}

export const review = new Review();
