import { parentOf } from '$lib/paths';
import type { Row } from './rows';

/** The index of the row to move to, or 'activate' to open or toggle the current one. */
export type Move = number | 'activate';

/** What a key does in an ARIA tree, if anything. */
export function moveFor(key: string, rows: Row[], index: number, pageSize: number): Move | undefined {
  const row = rows[index];
  if (!row) return undefined;
  const within = (to: number): number => Math.min(Math.max(to, 0), rows.length - 1);
  const orStay = (found: number): number => (found < 0 ? index : found);

  switch (key) {
    case 'ArrowDown':
      return within(index + 1);
    case 'ArrowUp':
      return within(index - 1);
    case 'PageDown':
      return within(index + pageSize);
    case 'PageUp':
      return within(index - pageSize);
    case 'Home':
      return 0;
    case 'End':
      return rows.length - 1;
    case 'ArrowRight':
      if (row.isDir && !row.expanded) return 'activate';
      return row.listing?.entries.length ? index + 1 : index;
    case 'ArrowLeft':
      return row.expanded ? 'activate' : orStay(rows.findIndex(({ path }) => path === parentOf(row.path)));
    case 'Enter':
    case ' ':
      return 'activate';
    default:
      return undefined;
  }
}

/** A longer pause begins another name. */
const typingPauseMs = 800;

/** Goes to a row by the first letters of its name. */
export class TypeAhead {
  #typed = '';
  #typedAt = 0;

  /** The index of the row to move to, if the key is part of a name. */
  find(
    { key, timeStamp }: Pick<KeyboardEvent, 'key' | 'timeStamp'>,
    rows: Row[],
    index: number,
  ): number | undefined {
    if (key === 'Shift') return undefined;
    const isLetter = key.length === 1 && key !== ' ';
    if (!isLetter || timeStamp - this.#typedAt > typingPauseMs) this.#typed = '';
    if (!isLetter) return undefined;
    this.#typedAt = timeStamp;
    const letter = key.toLowerCase();
    // One letter, also when it is repeated, steps through the names that begin with it.
    if (this.#typed !== letter) this.#typed += letter;
    const first = this.#typed.length > 1 ? index : index + 1;
    const fits = ({ name }: Row): boolean => name.toLowerCase().startsWith(this.#typed);
    const later = rows.findIndex((row, at) => at >= first && fits(row));
    return [later, rows.findIndex(fits), index].find((found) => found >= 0);
  }
}
