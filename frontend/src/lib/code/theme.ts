import { syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { phrases } from './phrases';

const color = (token: string): string => `var(--color-${token})`;
const tint = (token: string, percent: number): string =>
  `color-mix(in srgb, ${color(token)} ${percent}%, transparent)`;
const space = (steps: number): string => `calc(${steps} * var(--spacing))`;
const border = (token: string): string => `1px solid ${color(token)}`;

const text = EditorView.theme({
  '&': { color: color('ink'), backgroundColor: color('surface'), fontSize: 'var(--text-base)' },
  '&.cm-focused, .cm-content:focus-visible': { outline: 'none' },
  '.cm-scroller': {
    fontFamily: 'var(--font-mono)',
    fontVariantLigatures: 'none',
    lineHeight: 'var(--text-base--line-height)',
  },
  // A caret that blinked for ever would keep an idle window drawing. Each move starts it again.
  '&.cm-focused > .cm-scroller > .cm-cursorLayer': { animationIterationCount: '3' },
  '.cm-content': { padding: '8px 0', caretColor: color('accent') },
  '.cm-cursor, .cm-dropCursor': { borderLeft: `2px solid ${color('accent')}` },
  '.cm-gutters': { color: color('muted'), backgroundColor: color('surface'), border: 'none' },
  '.cm-lineNumbers .cm-gutterElement': {
    minWidth: space(12),
    padding: '0 10px 0 12px',
    fontSize: 'var(--text-sm)',
  },
  '.cm-activeLine': { backgroundColor: tint('ink', 4) },
  '.cm-activeLineGutter': { color: color('ink'), backgroundColor: tint('ink', 4) },
  '.cm-selectionBackground': { background: tint('ink', 10) },
  '&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
    background: tint('accent', 22),
  },
  '.cm-selectionMatch': { backgroundColor: color('selected') },
  '.cm-searchMatch': { backgroundColor: tint('warning', 16) },
  '.cm-searchMatch-selected': { outline: border('warning') },
  '&.cm-focused .cm-matchingBracket': { backgroundColor: color('selected'), outline: border('line-strong') },
  '&.cm-focused .cm-nonmatchingBracket': { backgroundColor: color('removed') },
  '.cm-specialChar': { color: color('danger') },
});

const control = {
  height: space(6),
  padding: '0 8px',
  border: border('line-strong'),
  borderRadius: 'var(--radius-md)',
  fontSize: 'var(--text-sm)',
};

const panels = EditorView.theme({
  '.cm-panels': { zIndex: '1', color: color('ink'), backgroundColor: color('chrome') },
  '.cm-panels-top': { borderBottom: border('line') },
  '.cm-panels-bottom': { borderTop: border('line') },
  '.cm-dialog': { padding: '4px 32px 4px 12px' },
  '.cm-dialog label': {
    display: 'inline-flex',
    alignItems: 'center',
    gap: '4px',
    verticalAlign: 'middle',
    color: color('muted'),
    fontSize: 'var(--text-sm)',
  },
  '.cm-dialog-close': {
    top: '6px',
    right: '6px',
    width: '24px',
    height: '24px',
    color: color('muted'),
    fontSize: 'var(--text-lg)',
  },
  '.cm-textfield': { ...control, color: color('ink'), backgroundColor: color('raised') },
  '.cm-button': { ...control, backgroundImage: 'none' },
  '.cm-button:hover, .cm-button:active': { background: color('hover') },
});

/** CodeMirror in the window's tokens and language. Syntax colours are the `.tok-*` rules of syntax.css. */
export const codeTheme: Extension = [text, panels, phrases, syntaxHighlighting(classHighlighter)];
