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
      return key.length === 1 ? orStay(nextStartingWith(key.toLowerCase(), rows, index)) : undefined;
  }
}

function nextStartingWith(letter: string, rows: Row[], index: number): number {
  const fits = ({ name }: Row): boolean => name.toLowerCase().startsWith(letter);
  const later = rows.findIndex((row, at) => at > index && fits(row));
  return later < 0 ? rows.findIndex(fits) : later;
}
