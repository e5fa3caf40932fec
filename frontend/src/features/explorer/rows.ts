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
