import { isolateHistory } from '@codemirror/commands';
import type { ChangeSet, Text } from '@codemirror/state';
import { backend, type FileHitEdits, type TextQuery, type UnreplacedFile } from '$lib/backend';
import { openFileAt, searchFile } from './again';

/** What it takes to undo a replacement. */
export interface Written {
  /** The backend's name for its part. */
  id?: number;
  buffers: { path: string; inverse: ChangeSet; after: Text }[];
  skipped: UnreplacedFile[];
}

const annotations = isolateHistory.of('full');

async function reload(paths: string[]): Promise<void> {
  await Promise.all(paths.flatMap((path) => openFileAt(path)?.refresh() ?? []));
}

/** Edits files with unsaved edits in the editor, and all others on disk. */
export async function write(files: FileHitEdits[], query: TextQuery): Promise<Written> {
  const written: Written = { buffers: [], skipped: [] };
  const onDisk: FileHitEdits[] = [];
  for (const file of files) {
    const { path, version, edits } = file;
    const { buffer, unsaved } = openFileAt(path) ?? {};
    if (!buffer || !unsaved) {
      onDisk.push(file);
      continue;
    }
    const before = buffer.text;
    if ((await searchFile(path, query)).version !== version || buffer.text !== before) {
      written.skipped.push({ path, cause: '' });
      continue;
    }
    const changes = buffer.state.changes(edits.map(({ from, to, text }) => ({ from, to, insert: text })));
    buffer.edit({ changes, annotations });
    written.buffers.push({ path, inverse: changes.invert(before), after: buffer.text });
  }
  if (onDisk.length === 0) return written;
  const { id, skipped } = await backend.find.Replace(onDisk);
  await reload(onDisk.map(({ path }) => path));
  return { ...written, id, skipped: [...written.skipped, ...skipped] };
}

/** Resolves with the files that were left, because they have changed since. */
export async function takeBack({ id, buffers }: Written, paths: string[]): Promise<UnreplacedFile[]> {
  const skipped = id === undefined ? [] : (await backend.find.UndoReplace(id)).skipped;
  for (const { path, inverse, after } of buffers) {
    const buffer = openFileAt(path)?.buffer;
    if (buffer?.text.eq(after)) buffer.edit({ changes: inverse, annotations });
    else skipped.push({ path, cause: '' });
  }
  await reload(paths);
  return skipped;
}
