import { MergeView, unifiedMergeView } from '@codemirror/merge';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { t } from '$lib/i18n';
import { readOnlyCode } from './readOnlyCode';

const mark = (token: string): string => `color-mix(in srgb, var(--color-${token}) 12%, transparent)`;

// The merge package's own rules are more specific than a theme's, hence the `!important`.
export const diffTheme = EditorView.theme({
  '&.cm-merge-a .cm-changedLine, .cm-deletedChunk': { backgroundColor: 'var(--color-removed) !important' },
  '&.cm-merge-b .cm-changedLine': { backgroundColor: 'var(--color-added) !important' },
  '&.cm-merge-a .cm-changedText, .cm-deletedText': { background: `${mark('danger')} !important` },
  '&.cm-merge-b .cm-changedText': { background: `${mark('success')} !important` },
  '&.cm-merge-a .cm-changedLineGutter, .cm-deletedLineGutter': {
    background: 'var(--color-danger) !important',
  },
  '&.cm-merge-b .cm-changedLineGutter': { background: 'var(--color-success) !important' },
  // The usual grey is too faint on two layers of tint.
  '.cm-changedText *, .cm-deletedText *': { '--color-muted': 'var(--color-ink)' },
  '.cm-collapsedLines': {
    color: 'var(--color-muted) !important',
    background: 'var(--color-chrome) !important',
    fontFamily: 'var(--font-sans)',
    fontSize: 'var(--text-sm)',
    '&::before, &::after': { display: 'none' },
  },
});

const phrases = EditorState.phrases.of({ '$ unchanged lines': t('{n} unchanged lines', { n: '$' }) });

// The default limit on the search would show a large file with scattered edits as one change.
const options = {
  collapseUnchanged: { margin: 3, minSize: 4 },
  diffConfig: { scanLimit: 20_000, timeout: 500 },
};

/** Shows a comparison in `parent`, until the result is destroyed. */
export function showComparison(
  parent: Element,
  { path, before, after }: { path: string; before: string; after: string },
  language: Extension,
  sideBySide: boolean,
): { destroy(): void } {
  const setup = (label: string): Extension[] => [readOnlyCode(label), language, diffTheme, phrases];
  if (sideBySide) {
    const a = { doc: before, extensions: setup(t('{path} before', { path })) };
    const b = { doc: after, extensions: setup(t('{path} now', { path })) };
    return new MergeView({ parent, a, b, ...options });
  }
  const inline = unifiedMergeView({ original: before, mergeControls: false, ...options });
  return new EditorView({
    parent,
    doc: after,
    extensions: [setup(t('Changes to {path}', { path })), inline],
  });
}
