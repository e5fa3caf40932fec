import { EditorView } from '@codemirror/view';

const color = (token: string): string => `var(--color-${token})`;
const squiggle = (token: string) => ({
  backgroundImage: 'none',
  paddingBottom: '0',
  // WebKit drops the shorthand if it has a style or a colour.
  textDecorationLine: 'underline',
  textDecorationStyle: 'wavy',
  textDecorationColor: color(token),
  textDecorationSkipInk: 'none',
  textDecorationThickness: '1px',
  textUnderlineOffset: '3px',
});
const severities = { error: 'danger', warning: 'warning', info: 'accent' };
const kinds = {
  'syntax-name': ['function', 'method'],
  'syntax-type': ['class', 'interface', 'type', 'enum', 'namespace'],
  'syntax-constant': ['constant'],
  'syntax-keyword': ['keyword'],
};
// CodeMirror's own icons are mathematical letters and an emoji, which the bundled fonts lack.
const letters = [
  'function',
  'method',
  'class',
  'interface',
  'type',
  'enum',
  'namespace',
  'constant',
  'keyword',
  'variable',
  'property',
];

export const languageTheme = EditorView.theme({
  '.cm-tooltip': {
    color: color('ink'),
    backgroundColor: color('raised'),
    border: `1px solid ${color('line-strong')}`,
    borderRadius: 'var(--radius-md)',
    boxShadow: 'var(--shadow-popup)',
    fontFamily: 'var(--font-sans)',
    fontSize: 'var(--text-sm)',
  },
  '.cm-tooltip-hover': { maxWidth: 'min(520px, 90vw)', overflowY: 'auto' },
  '.cm-tooltip .cm-tooltip-lint': { border: 'none', boxShadow: 'none' },
  '.cm-tooltip-section:not(:first-child)': { borderTop: `1px solid ${color('line')}` },
  '.cm-documentation': { maxHeight: '280px', overflowY: 'auto', padding: '8px 10px', whiteSpace: 'normal' },
  // A signature needs no frame and no heading.
  '.cm-documentation .markdown > div:has(> pre)': { border: 'none', background: 'none' },
  '.cm-documentation .markdown > div:has(> pre) > div': { display: 'none' },
  '.cm-documentation .markdown > div > pre': { padding: '0' },
  '.cm-tooltip.cm-completionInfo': { padding: '0', width: 'max-content', maxWidth: '320px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': {
    fontFamily: 'var(--font-mono)',
    maxHeight: '228px',
    maxWidth: 'min(440px, 90vw)',
    padding: '4px',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': {
    padding: '0 6px',
    lineHeight: '22px',
    borderRadius: 'var(--radius-sm)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete ul li[aria-selected]': {
    color: 'inherit',
    background: color('selected'),
  },
  '.cm-completionMatchedText': { color: color('accent'), fontWeight: '600', textDecoration: 'none' },
  '.cm-completionDetail': { color: color('muted'), fontStyle: 'normal', marginLeft: '12px' },
  '.cm-completionIcon': { color: color('muted'), opacity: '1', paddingRight: '10px' },
  '.cm-completionIcon-text:after': { content: "'·'", fontSize: 'inherit' },
  '.cm-snippetField': { backgroundColor: color('selected') },
  '.cm-diagnostic': { padding: '6px 10px', borderRadius: '0', overflowWrap: 'anywhere' },
  '.cm-diagnosticSource': { color: color('muted'), fontSize: 'var(--text-xs)', opacity: '1' },
  ...Object.fromEntries([
    ...Object.entries(severities).flatMap(([severity, token]) => [
      [`.cm-lintRange-${severity}`, squiggle(token)],
      [`.cm-lintPoint-${severity}:after`, { borderBottomColor: color(token) }],
      [`.cm-diagnostic-${severity}`, { borderLeft: `2px solid ${color(token)}` }],
    ]),
    ...Object.entries(kinds).flatMap(([token, names]) =>
      names.map((name) => [`.cm-completionIcon-${name}`, { color: color(token) }]),
    ),
    ...letters.map((name) => [`.cm-completionIcon-${name}:after`, { content: `'${name.charAt(0)}'` }]),
  ]),
});
