import { SvelteSet } from 'svelte/reactivity';
import { parentOf, root } from '$lib/paths';
import { outermost, type Row } from './rows';

/** The rows that commands work on. With none, they work on the project's folder. */
export class Selection {
  /** The row that the keyboard is on. */
  cursor = $state('');
  readonly #paths = new SvelteSet<string>();
  #anchor = '';

  constructor(private readonly shown: () => Row[]) {}

  /** Without those that a selected folder holds. */
  get rows(): Row[] {
    return outermost(this.shown().filter(({ path }) => this.has(path)));
  }

  /** Where something new goes. */
  get folder(): string {
    const row = this.shown().find(({ path }) => path === this.cursor && this.has(path));
    return row ? folderOf(row) : root;
  }

  has(path: string): boolean {
    return this.#paths.has(path);
  }

  set(...paths: string[]): void {
    this.#only(paths);
    this.cursor = this.#anchor = paths[0] ?? root;
  }

  toggle(path: string): void {
    if (!this.#paths.delete(path)) this.#paths.add(path);
    this.cursor = this.#anchor = path;
  }

  extendTo(path: string): void {
    const paths = this.shown().map((row) => row.path);
    if (!paths.includes(this.#anchor)) this.#anchor = path;
    const [from, to] = [paths.indexOf(this.#anchor), paths.indexOf(path)];
    this.#only(paths.slice(Math.min(from, to), Math.max(from, to) + 1));
    this.cursor = path;
  }

  #only(paths: string[]): void {
    this.#paths.clear();
    for (const path of paths) this.#paths.add(path);
  }
}

export function folderOf({ path, isDir }: Row): string {
  return isDir ? path : parentOf(path);
}
