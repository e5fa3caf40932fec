import { pickedCompletion, snippet, type Completion } from '@codemirror/autocomplete';
import type { ChangeSpec, EditorState, Transaction } from '@codemirror/state';

const piece = /\\([$}\\])|\$(\d+)|\$\{(\d+)(?::((?:\\.|\$\{[^}]*\}|[^\\}])*)|\|([^,|]*)[^}]*)?\}|([{}])/g;

// CodeMirror can't escape a brace in a field, so two of Unicode's non-characters stand in while it parses.
const hideBraces = (text: string): string => text.replaceAll('{', '\ufdd0').replaceAll('}', '\ufdd1');
const showBraces = (text: string): string => text.replaceAll('\ufdd0', '{').replaceAll('\ufdd1', '}');

/** Rewrites a snippet of the protocol for CodeMirror, which has no choices and no fields within fields. */
function templateOf(written: string): string {
  return written.replace(
    piece,
    (...[, escaped, bare, number, inner, choice, brace]: (string | undefined)[]) => {
      const literal = escaped ?? brace;
      if (literal) return hideBraces(literal);
      const text = (inner ?? choice ?? '')
        .replace(/\$\{\d+:?([^}]*)\}|\$\d+/g, '$1')
        .replace(/\\([$}\\])/g, '$1');
      return `\${${bare ?? number}${text && `:${hideBraces(text)}`}}`;
    },
  );
}

/** Types a server's snippet over a span, and selects its first field. */
export function insertSnippet(
  editor: { state: EditorState; dispatch: (transaction: Transaction) => void },
  written: string,
  completion: Completion,
  span: { from: number; to: number },
): void {
  const { state } = editor;
  const dispatch = ({ changes: hidden, selection, effects }: Transaction): void => {
    const changes: ChangeSpec[] = [];
    hidden.iterChanges((from, to, _start, _end, text) =>
      changes.push({ from, to, insert: showBraces(text.toString()) }),
    );
    const picked = { annotations: pickedCompletion.of(completion), userEvent: 'input.complete' };
    editor.dispatch(state.update({ changes, selection, effects, scrollIntoView: true, ...picked }));
  };
  snippet(templateOf(written))({ state, dispatch }, null, span.from, span.to);
}
