// The part that is loaded only once a language server runs.
import { setDiagnostics } from '@codemirror/lint';
import { Prec, type EditorState, type Extension, type TransactionSpec } from '@codemirror/state';
import { closeHoverTooltips, EditorView, hasHoverTooltips, hoverTooltip, tooltips } from '@codemirror/view';
import { backend, type CodeProblem } from '$lib/backend';
import { commands } from '$lib/commands.svelte';
import { completion } from './completion';
import { markdownElement } from './markdownElement';
import { positionAt, spanOf } from './positions';
import { sendTexts } from './sync.svelte';
import { languageTheme } from './theme';

export { startCompletion } from '@codemirror/autocomplete';

const onMac = navigator.userAgent.includes('Mac');

function hover(path: string): Extension {
  return hoverTooltip(
    async ({ state }, offset) => {
      const word = state.wordAt(offset);
      if (!word) return null;
      const text = await sendTexts()
        .then(() => backend.language.Hover(path, positionAt(state.doc, offset)))
        .catch(() => '');
      return text ? { pos: word.from, end: word.to, create: () => markdownElement(text) } : null;
    },
    { hideOnChange: true },
  );
}

const handlers = EditorView.domEventHandlers({
  mousedown(event, view) {
    const follows =
      event.button === 0 && (onMac ? event.metaKey : event.ctrlKey) && !event.altKey && !event.shiftKey;
    const anchor = follows ? view.posAtCoords(event) : null;
    if (anchor === null || !view.state.wordAt(anchor)) return false;
    view.focus();
    view.dispatch({ selection: { anchor } });
    void commands.run('language.definition');
    return true;
  },
  keydown({ key }, view) {
    if (key !== 'Escape' || !hasHoverTooltips(view.state)) return false;
    view.dispatch({ effects: closeHoverTooltips });
    return true;
  },
});

export function languageExtension(path: string, { readOnly = false } = {}): Extension {
  return [
    languageTheme,
    // The panes beside the editor would cut a tooltip off.
    tooltips({ tooltipSpace: ({ scrollDOM }) => scrollDOM.getBoundingClientRect() }),
    hover(path),
    Prec.highest(handlers),
    readOnly ? [] : completion(path),
  ];
}

export function marking(state: EditorState, problems: CodeProblem[]): TransactionSpec {
  return setDiagnostics(
    state,
    problems.map(({ range, ...rest }) => ({ ...spanOf(state.doc, range), ...rest })),
  );
}
