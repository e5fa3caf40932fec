import type { Entry } from '$lib/backend';
import { baseName, coveredBy, parentOf, root } from '$lib/paths';

export interface Listing {
  entries: Entry[];
  /** Why the folder can't be listed. */
  problem: string;
}

/** An entry in its place in the tree. Level and position count from 1, as in ARIA. */
export interface Row extends Entry {
  level: number;
  position: number;
  siblings: number;
  expanded: boolean;
  listing?: Listing;
}

export function flatten(listings: ReadonlyMap<string, Listing>, expandedFolders: ReadonlySet<string>): Row[] {
  const rows: Row[] = [];
  const visit = (listing: Listing | undefined, level: number): void =>
    listing?.entries.forEach((entry, index, { length }) => {
      const expanded = entry.isDir && expandedFolders.has(entry.path);
      const inner = expanded ? listings.get(entry.path) : undefined;
      rows.push({ ...entry, level, position: index + 1, siblings: length, expanded, listing: inner });
      visit(inner, level + 1);
    });
  visit(listings.get(root), 1);
  return rows;
}

/** The folders whose listing may differ after these paths changed. */
export function staleFolders(folders: string[], changed: string[]): string[] {
  // An ignore file decides what is dimmed anywhere below it.
  const covers = coveredBy(changed.map((path) => (baseName(path) === '.gitignore' ? parentOf(path) : path)));
  const parents = new Set(changed.map(parentOf));
  return folders.filter((folder) => parents.has(folder) || covers(folder));
}

/** Leaves out what lies in one of the others. */
export function outermost<Item extends { path: string }>(items: Item[]): Item[] {
  const covered = coveredBy(items.map(({ path }) => path));
  return items.filter(({ path }) => !covered(parentOf(path)));
}

/** A name that is being typed: of a new entry in a folder, or of the entry at a path. */
export type Draft = { kind: 'file' | 'folder' | 'rename'; path: string };

/** No entry has it, so it can stand for the new one. */
export const newRowPath = '/';

/** Adds the row for a new entry, first in its folder. */
export function withNewRow(rows: Row[], draft: Draft | undefined): Row[] {
  if (!draft || draft.kind === 'rename') return rows;
  const at = rows.findIndex(({ path }) => path === draft.path);
  const entry = {
    name: '',
    path: newRowPath,
    isDir: draft.kind === 'folder',
    ignored: false,
    symlink: false,
  };
  const level = (rows[at]?.level ?? 0) + 1;
  return rows.toSpliced(at + 1, 0, { ...entry, level, position: 1, siblings: 1, expanded: false });
}

/** How much of a name a rename selects: all but a file's extension. */
export function stemLength({ name, isDir }: Pick<Entry, 'name' | 'isDir'>): number {
  const dot = name.lastIndexOf('.');
  return isDir || dot <= 0 ? name.length : dot;
}
