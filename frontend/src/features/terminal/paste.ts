import type { Terminal } from '@xterm/xterm';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';

export async function paste(terminal: Terminal, copied: string): Promise<void> {
  // An escape code in the text could end a bracketed paste early, and have the rest run.
  const text = copied.replaceAll('\x1b', '');
  const lines = text.trimEnd().split(/\r\n?|\n/).length;
  if (lines > 1 && !terminal.modes.bracketedPasteMode) {
    const choice = await confirmation.ask({
      title: t('Paste {lines, plural, one {# line} other {# lines}}?', { lines }),
      detail: t('The program in this terminal may run each line at once.'),
      choices: [t('Paste')],
    });
    if (!choice) return;
  }
  if (text) terminal.paste(text);
}

/**
 * Takes the system's own pastes, such as Shift+Insert, over from xterm.js. The text is read from the field:
 * in WebKitGTK, a middle click's paste event holds the clipboard, and an input event loses line breaks.
 */
export function takeOverPastes(terminal: Terminal, around: HTMLElement): void {
  let start = 0;
  const begin = (event: ClipboardEvent): void => {
    event.stopPropagation();
    start = terminal.textarea?.selectionStart ?? 0;
  };
  around.addEventListener('paste', begin, { capture: true });
  around.addEventListener('input', (event) => {
    const field = terminal.textarea;
    if (!field || !(event instanceof InputEvent) || event.inputType !== 'insertFromPaste') return;
    const text = field.value.slice(start, field.selectionEnd);
    field.value = '';
    paste(terminal, text).catch(notices.report);
  });
}
