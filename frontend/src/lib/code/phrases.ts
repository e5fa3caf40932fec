import { EditorState } from '@codemirror/state';
import { t } from '../i18n';

/** CodeMirror's own words, in which $ stands for a number. One added later would reset the view's scrolling. */
export const phrases = EditorState.phrases.of({
  '$ more lines': t('More lines: $'),
  '$ unchanged lines': t('$ unchanged lines'),
  Completions: t('Completions'),
  'Control character': t('Control character'),
  Diagnostics: t('Diagnostics'),
  'No diagnostics': t('No diagnostics'),
  'Selection deleted': t('Selection deleted'),
  close: t('Close'),
  'current match': t('Current match'),
  'on line': t('on line'),
  'replaced $ matches': t('Matches replaced: $'),
  'replaced match on line $': t('Replaced the match on line $'),
  'folded code': t('Folded code'),
  unfold: t('Unfold'),
  'Folded lines': t('Folded lines'),
  'Unfolded lines': t('Unfolded lines'),
  to: t('lines|to'),
});
