import { notices } from '$lib/notices.svelte';
import { coveredBy, root } from '$lib/paths';
import type { ExplorerState } from './explorer.svelte';
import type { Row } from './rows';
import { folderOf } from './selection.svelte';

const thresholdPx = 6;
const edgePx = 24;
const scrollPx = 6;
const expandAfterMs = 600;

/** A drag of rows. It follows the pointer itself, since the desktop window keeps the system's drops for folders. */
export class Drag {
  paths = $state.raw<string[]>([]);
  /** Where they would land. */
  folder = $state<string>();
  copying = $state(false);
  at = $state.raw({ x: 0, y: 0 });
  /** The click that ends a drag opens nothing. */
  justEnded = false;
  #expanding?: ReturnType<typeof setTimeout>;

  constructor(private readonly explorer: ExplorerState) {}

  rowOf(target: EventTarget | null): Row | undefined {
    const path = target instanceof Element && target.closest<HTMLElement>('[data-path]')?.dataset.path;
    return this.explorer.tree.rows.find((row) => row.path === path);
  }

  press(down: PointerEvent, list: HTMLElement): void {
    this.justEnded = false;
    const row = this.rowOf(down.target);
    if (!row || down.button !== 0 || down.pointerType === 'touch' || this.explorer.draft) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const stop = (): void => {
      listening.abort();
      clearTimeout(this.#expanding);
      this.justEnded = this.paths.length > 0;
      this.paths = [];
      this.folder = undefined;
    };
    const move = ({ clientX: x, clientY: y, ctrlKey, altKey }: PointerEvent): void => {
      this.at = { x, y };
      this.copying = ctrlKey || altKey;
      if (this.paths.length > 0) return this.#aim(list);
      if (Math.hypot(x - down.clientX, y - down.clientY) < thresholdPx) return;
      this.paths = this.explorer.selection.has(row.path) ? this.explorer.paths : [row.path];
      this.#aim(list);
      this.#scrollAtEdges(list, listening.signal);
    };
    const drop = (): void => {
      const { paths, folder, copying } = this;
      stop();
      if (folder) this.explorer.operations[copying ? 'copy' : 'move'](paths, folder).catch(notices.report);
    };
    const cancel = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      stop();
    };
    window.addEventListener('pointermove', move, options);
    window.addEventListener('pointerup', drop, options);
    window.addEventListener('pointercancel', stop, options);
    window.addEventListener('keydown', cancel, options);
  }

  #aim(list: HTMLElement): void {
    const element = document.elementFromPoint(this.at.x, this.at.y);
    const row = this.rowOf(element);
    const over = row ? folderOf(row) : root;
    const folder = list.contains(element) && !coveredBy(this.paths)(over) ? over : undefined;
    if (folder === this.folder) return;
    this.folder = folder;
    clearTimeout(this.#expanding);
    if (folder) this.#expanding = setTimeout(() => void this.explorer.tree.expand(folder), expandAfterMs);
  }

  #scrollAtEdges(list: HTMLElement, ended: AbortSignal): void {
    if (ended.aborted) return;
    const { top, bottom, right } = list.getBoundingClientRect();
    const by = Number(this.at.y > bottom - edgePx) - Number(this.at.y < top + edgePx);
    if (by !== 0 && this.at.x < right) {
      list.scrollTop += by * scrollPx;
      this.#aim(list);
    }
    requestAnimationFrame(() => this.#scrollAtEdges(list, ended));
  }
}
