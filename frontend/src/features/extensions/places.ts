import { tabs } from '$features/editor/tabs.svelte';
import { project } from '$features/project/project.svelte';

const slashed = (path: string): string => path.replaceAll('\\', '/');

/** The editor knows a file of the project by its relative path, and any other by its absolute one. */
function editorPath(file: string): string {
  const [path, root] = [slashed(file), `${slashed(project.info.dir)}/`];
  return path.startsWith(root) ? path.slice(root.length) : path;
}

export function isInProject(file: string): boolean {
  return !/^(\w:)?\//.test(editorPath(file));
}

/** A file outside the project goes by its folder and name. */
export function shortPath(file: string): string {
  const path = editorPath(file);
  const parts = path.split('/');
  return isInProject(file) || parts.length <= 3 ? path : `…/${parts.slice(-2).join('/')}`;
}

export function openAt(file: string, line?: number): Promise<void> {
  return tabs.openFile(editorPath(file), line);
}
