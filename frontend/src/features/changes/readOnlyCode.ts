import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, lineNumbers } from '@codemirror/view';
import { codeTheme } from '$lib/code/theme';
import { hangingIndent } from './hangingIndent';

/** An editor for reading: themed, numbered, wrapped and named for screen readers. */
export function readOnlyCode(label: string): Extension {
  return [
    codeTheme,
    lineNumbers(),
    EditorState.readOnly.of(true),
    hangingIndent,
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ];
}
