// Paths inside a project are relative, with forward slashes on every system.
export const root = '.';

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function parentOf(path: string): string {
  const slash = path.lastIndexOf('/');
  return slash > 0 ? path.slice(0, slash) : root;
}

/** The folders that hold a path, from the root down. */
export function ancestorsOf(path: string): string[] {
  if (path === root) return [];
  const parent = parentOf(path);
  return [...ancestorsOf(parent), parent];
}

/** Tells whether a "files" push covers a path, by naming it or a folder that holds it. */
export function coveredBy(changed: string[]): (path: string) => boolean {
  const named = new Set(changed);
  return (path) => named.has(path) || ancestorsOf(path).some((folder) => named.has(folder));
}
