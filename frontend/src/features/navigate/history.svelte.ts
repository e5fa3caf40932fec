import type { Text } from '@codemirror/state';
import { tabs } from '$features/editor/tabs.svelte';
import { backend } from '$lib/backend';
import { queue } from '$lib/turns';
import { isPeeking } from './peek';
import type { Position } from './query';
import { recentFiles } from './recent';
import { Trail, type Place } from './trail';

function currentPlace(): Place | undefined {
  const { file, view } = tabs.active ?? {};
  return file ? { id: file.path, ...file.buffer?.cursor } : view && { id: view.id, view: true };
}

/** Resolves with false if the place is gone. */
async function show({ id, view, line, column }: Place): Promise<boolean> {
  if (view) {
    const tab = tabs.all.find((each) => each.view?.id === id);
    if (tab) tabs.select(tab);
    return tab !== undefined;
  }
  if (!tabs.paths.includes(id) && (await backend.find.Files('', 0, [id])).recent.length === 0) return false;
  await tabs.openFile(id, line, { column });
  return true;
}

/** Back and forward. It watches the editor, so whatever moves the cursor is covered. */
class History {
  #trail = $state.raw(new Trail());
  #text?: Text;
  #travelling = false;
  #enqueue = queue();

  /** Call it while a component starts. */
  follow(): void {
    this.#trail = new Trail();
    $effect(() => {
      void currentPlace();
      // Opening a file at a line takes several steps, of which only the last is a place.
      const timer = setTimeout(() => this.#note());
      return () => clearTimeout(timer);
    });
  }

  canGo(by: 1 | -1): boolean {
    return this.#trail.neighbour(by) !== undefined;
  }

  go(by: 1 | -1): Promise<void> {
    return this.#travel(async () => {
      for (let place; (place = this.#trail.neighbour(by)); this.#trail = this.#trail.withoutNeighbour(by)) {
        if (!(await show(place))) continue;
        this.#trail = this.#trail.step(by);
        return;
      }
    }, 'edit');
  }

  /** Opens a file, as a step to come back from even if it is a short one. */
  jump(path: string, at?: Position): Promise<void> {
    return this.#travel(() => tabs.openFile(path, at?.line, { column: at?.column }), 'jump');
  }

  #travel(move: () => Promise<void>, arrival: 'edit' | 'jump'): Promise<void> {
    return this.#enqueue(async () => {
      this.#note();
      this.#travelling = true;
      await move().finally(() => (this.#travelling = false));
      this.#note(arrival);
    });
  }

  #note(how?: 'edit' | 'jump'): void {
    const place = currentPlace();
    if (!place || this.#travelling || isPeeking()) return;
    const text = tabs.active?.file?.buffer?.text;
    this.#trail = this.#trail.visit(place, how ?? (text === this.#text ? undefined : 'edit'));
    this.#text = text;
    if (!place.view) recentFiles.use(place.id);
  }
}

export const history = new History();
