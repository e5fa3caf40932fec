import FileLock from '@lucide/svelte/icons/file-lock';
import { tabs } from '$features/editor/tabs.svelte';
import type { CodePlace, CodePosition } from '$lib/backend';
import { baseName } from '$lib/paths';
import SourceTab from './SourceTab.svelte';

const idPrefix = 'source:';

/** Where the cursor is in each file outside the project, which outlives the view of its tab. */
const cursors: Record<string, { at: CodePosition; jumps: number }> = $state({});

/** Opens a place: in the editor, or read-only if it is outside the project. */
export async function openPlace(
  { path, outside, range }: CodePlace,
  { quietly = false } = {},
): Promise<void> {
  const at = range.start;
  if (!outside) return tabs.openFile(path, at.line, { column: at.column, quietly });
  cursors[path] ??= { at, jumps: 0 };
  const cursor = cursors[path];
  cursor.at = at;
  cursor.jumps++;
  const props = { path, cursor: () => cursor, onmove: (to: CodePosition) => (cursor.at = to) };
  tabs.openView({ id: idPrefix + path, title: baseName(path), icon: FileLock, component: SourceTab, props });
  if (!quietly) await tabs.focus();
}

/** The path of the file that the active tab shows, be it in the project or not. */
export function activePath(): string | undefined {
  const { file, view } = tabs.active ?? {};
  if (file?.buffer) return file.realPath;
  return view?.id.startsWith(idPrefix) ? view.id.slice(idPrefix.length) : undefined;
}
