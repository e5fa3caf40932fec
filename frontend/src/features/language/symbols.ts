import { tabs } from '$features/editor/tabs.svelte';
import { backend, type OutlineItem } from '$lib/backend';
import { servers } from './servers.svelte';
import { sendTexts } from './sync.svelte';

export interface CodeSymbol {
  name: string;
  /** Such as 'function' or 'class'. */
  kind: string;
  container: string;
  path: string;
  line: number;
  column: number;
}

function symbolOf({ name, kind, container, path, start }: OutlineItem): CodeSymbol {
  return { name, kind, container, path, ...start };
}

/** Resolves with nothing if no language server knows the file. */
export async function fileSymbols(path: string): Promise<CodeSymbol[] | undefined> {
  if (!servers.runsFor(tabs.files.find((file) => file.path === path)?.realPath ?? path)) return undefined;
  await sendTexts();
  return (await backend.language.Outline(path)).map((item) => symbolOf({ ...item, path }));
}

/** Resolves with nothing if no language server runs. */
export async function projectSymbols(query: string): Promise<CodeSymbol[] | undefined> {
  if (!servers.all.some(({ state }) => state === 'running')) return undefined;
  await sendTexts();
  return (await backend.language.Symbols(query)).map(symbolOf);
}
