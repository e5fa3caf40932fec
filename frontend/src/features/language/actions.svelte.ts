import { activateHover, EditorView } from '@codemirror/view';
import { tabs } from '$features/editor/tabs.svelte';
import { targetEditor } from '$features/editor/target';
import { backend, type CodePosition } from '$lib/backend';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import { format } from './format.svelte';
import { neighbour, positionAt } from './positions';
import { problems } from './problems.svelte';
import { references } from './references.svelte';
import { activePath, openPlace } from './source.svelte';
import { sendTexts } from './sync.svelte';

/** The cursor, and the name that it is in. */
export interface Subject {
  path: string;
  at: CodePosition;
  name: string;
}

export const renaming = $state<{ subject?: Subject }>({});

function subject(): Subject {
  const [path, state] = [activePath(), targetEditor()?.state];
  const head = state?.selection.main.head ?? 0;
  const word = state?.wordAt(head);
  if (!path || !state || !word) throw new Error(t('Put the cursor on a name first.'));
  return { path, at: positionAt(state.doc, head), name: state.sliceDoc(word.from, word.to) };
}

export async function goToDefinition(): Promise<void> {
  const { path, at, name } = subject();
  await sendTexts();
  const places = await backend.language.Definition(path, at);
  const [first] = places;
  if (activePath() !== path) return;
  if (!first) notices.report(t('No definition was found for {name}.', { name }));
  else if (places.length > 1) await references.show(name, () => Promise.resolve(places));
  else await openPlace(first);
}

export async function findReferences(): Promise<void> {
  const { path, at, name } = subject();
  await references.show(name, () => sendTexts().then(() => backend.language.References(path, at)));
}

export function beginRename(): void {
  renaming.subject = subject();
}

export async function formatActive(): Promise<void> {
  const file = tabs.active?.file;
  if (file && !(await format(file)))
    notices.report(t('The text changed while it was being formatted. Try again.'));
}

export function showHover(view = targetEditor()): void {
  view?.focus();
  if (view)
    activateHover(view, view.state.selection.main.head, 1, {
      until: ({ selection, docChanged }) => docChanged || !!selection,
    });
}

export async function suggest(): Promise<void> {
  const { startCompletion } = await import('./extension');
  tabs.active?.file?.buffer?.run(startCompletion);
}

export async function stepProblem(by: 1 | -1): Promise<void> {
  const file = tabs.active?.file;
  const here = { path: file?.realPath ?? '', line: 0, column: 0, ...file?.cursor };
  const next = neighbour(problems.all, here, by);
  if (!next) return;
  await tabs.openFile(next.path === here.path && file ? file.path : next.path, next.line, {
    column: next.column,
  });
  // The editor has to scroll there first.
  await new Promise(requestAnimationFrame);
  const view = tabs.active?.file?.buffer?.view;
  view?.dispatch({ effects: EditorView.announce.of(next.message) });
  if (view) showHover(view);
}
