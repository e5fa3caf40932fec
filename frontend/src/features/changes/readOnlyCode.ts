import { EditorState, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { codeTheme } from '$lib/code/theme';

/** An editor for reading: themed, wrapped and named for screen readers. */
export function readOnlyCode(label: string): Extension {
  return [
    codeTheme,
    EditorState.readOnly.of(true),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ];
}
