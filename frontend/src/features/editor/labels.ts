import { baseName } from '$lib/paths';

/** The fewest enclosing folders that tell a file from the open files of the same name; '' if there are none. */
export function distinguishingFolder(path: string, open: string[]): string {
  const namesakes = open.filter((other) => other !== path && baseName(other) === baseName(path));
  if (namesakes.length === 0) return '';
  const folders = path.split('/').slice(0, -1);
  for (let depth = 1; depth <= folders.length; depth++) {
    const suffix = folders.slice(-depth).join('/');
    if (!namesakes.some((other) => `/${other}`.endsWith(`/${suffix}/${baseName(path)}`))) return suffix;
  }
  return `./${folders.join('/')}`;
}
