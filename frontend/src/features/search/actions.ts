import FileDiff from '@lucide/svelte/icons/file-diff';
import { flushSync } from 'svelte';
import { tabs } from '$features/editor/tabs.svelte';
import { layout } from '$features/workbench/layout.svelte';
import { t } from '$lib/i18n';
import { baseName } from '$lib/paths';
import { openFileAt } from './again';
import PreviewTab from './PreviewTab.svelte';
import { rowsOf, type Row } from './results';
import { search } from './search.svelte';

const longestSeed = 500;

export function focusPart(part: 'text' | 'replacement' | 'results'): void {
  const element = document.getElementById(`search-${part}`);
  element?.focus();
  if (element instanceof HTMLInputElement) element.select();
}

function selectedText(): string {
  const buffer = tabs.active?.file?.buffer;
  if (!buffer?.view?.hasFocus) return '';
  const { from, to } = buffer.state.selection.main;
  return to - from > longestSeed ? '' : buffer.state.sliceDoc(from, to);
}

/** Shows the view, with the editor's selection as the text to find. */
export function showSearch(toReplace: boolean): void {
  const seed = selectedText();
  const regex = search.query.regex || seed.includes('\n');
  const escaped = seed.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('\n', '\\n');
  if (seed) search.change({ text: regex ? escaped : seed, regex });
  // Otherwise a click on a hit would go on showing a replacement that the user has done with.
  search.replacing = toReplace || (search.replacing && !seed);
  layout.change({ sideView: 'search', sideOpen: true });
  flushSync();
  focusPart(toReplace && seed ? 'replacement' : 'text');
}

export function setFolded(path: string, folded: boolean): void {
  if (folded) search.collapsed.add(path);
  else search.collapsed.delete(path);
}

/** Opens the row's file with its hit selected. */
export async function reveal({ file, hit = file.hits[0] }: Row, quietly: boolean): Promise<void> {
  await tabs.openFile(openFileAt(file.path)?.path ?? file.path, hit?.line, {
    column: hit?.column,
    quietly,
    asText: true,
  });
  const buffer = openFileAt(file.path)?.buffer;
  if (!hit || !buffer) return;
  const anchor = buffer.state.selection.main.head;
  const head = anchor + hit.text.length;
  if (buffer.state.sliceDoc(anchor, head) === hit.text) buffer.edit({ selection: { anchor, head } });
}

export function preview(path: string): void {
  tabs.openView({
    id: `replace:${path}`,
    title: t('{name} (replace preview)', { name: baseName(path) }),
    icon: FileDiff,
    component: PreviewTab,
    props: { path },
  });
}

/** Goes to the next or the previous hit, round at the ends, and unfolds its file. */
export async function stepToHit(by: 1 | -1): Promise<void> {
  const { found, current } = search;
  const hits = rowsOf(found, new Set()).filter((row) => row.hit ?? row.key === current?.key);
  const from = hits.findIndex(({ key }) => key === current?.key);
  const next = hits.at(from < 0 ? Math.min(by, 0) : (from + by) % hits.length);
  if (!next) return;
  setFolded(next.file.path, false);
  search.choose(search.rows.findIndex(({ key }) => key === next.key));
  await reveal(next, false);
}
