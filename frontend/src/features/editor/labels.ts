import { baseName } from '$lib/paths';

/** Whether a path is in a worktree: those are absolute, under worktrees/PROJECT_HASH/NAME. */
export const isInWorktree = (path: string): boolean =>
  /^(\/|[a-z]:)(.*\/)?worktrees\/[0-9a-f]{12}\/[^/]+\//i.test(path);

/** The fewest enclosing folders that tell a file from the open files of the same name; '' if there are none. */
export function distinguishingFolder(path: string, open: string[]): string {
  // The mark on a worktree's file already tells it from the project's.
  const namesakes = open.filter(
    (other) =>
      other !== path && baseName(other) === baseName(path) && isInWorktree(other) === isInWorktree(path),
  );
  if (namesakes.length === 0) return '';
  const folders = path.split('/').slice(0, -1);
  for (let depth = 1; depth <= folders.length; depth++) {
    const suffix = folders.slice(-depth).join('/');
    if (!namesakes.some((other) => `/${other}`.endsWith(`/${suffix}/${baseName(path)}`))) return suffix;
  }
  return `./${folders.join('/')}`;
}
