import { getChunks, unifiedMergeView } from '@codemirror/merge';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { diffTheme } from '$features/changes/merge';
import { editorExtensions } from '$features/editor/extensions';
import { backend } from '$lib/backend';
import { loadLanguageFor } from '$lib/code/languages';
import { t } from '$lib/i18n';
import type { Answer } from './answer.svelte';
import { withoutHunks } from './hunks';

/** The proposal, less the hunks that are not ticked, over the file as it is. The cursor is at the first change. */
export async function amendmentOf(answer: Answer): Promise<EditorState> {
  const { path, before, after } = await backend.safety.Proposal(answer.sessionId, answer.call.id);
  const leftOut = answer.hunks.filter((_, index) => answer.leftOut.has(index));
  const doc = withoutHunks(before, after, leftOut);
  const state = EditorState.create({
    doc,
    extensions: [
      EditorView.contentAttributes.of({ 'aria-label': t('Proposed {path}', { path }) }),
      editorExtensions(path, doc),
      (await loadLanguageFor(path)) ?? [],
      diffTheme,
      unifiedMergeView({
        original: before,
        mergeControls: false,
        diffConfig: { scanLimit: 20_000, timeout: 500 },
      }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        const text = update.state.sliceDoc();
        answer.text = text === doc ? undefined : text;
      }),
    ],
  });
  const anchor = Math.min(getChunks(state)?.chunks[0]?.fromB ?? 0, state.doc.length);
  return state.update({ selection: { anchor } }).state;
}

/** Shows the editor in `parent`, until the result is called. */
export function showAmendment(
  parent: Element,
  answer: Answer,
  state: EditorState,
  focus: boolean,
): () => void {
  const scrollTo = EditorView.scrollIntoView(state.selection.main, { y: 'center' });
  const view = new EditorView({ parent, state, scrollTo });
  if (focus) view.focus();
  answer.amending = true;
  return () => {
    answer.amending = false;
    answer.editor = view.state;
    view.destroy();
  };
}
