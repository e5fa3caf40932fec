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
 * Takes the system's own pastes, such as Shift+Insert, over from xterm.js. The text comes from the
 * input event, since for a middle click WebKitGTK's paste event holds the clipboard and not the selection.
 */
export function takeOverPastes(terminal: Terminal, around: HTMLElement): void {
  around.addEventListener('paste', (event) => event.stopPropagation(), { capture: true });
  around.addEventListener('beforeinput', (event) => {
    if (event.inputType !== 'insertFromPaste') return;
    event.preventDefault();
    paste(terminal, event.data ?? '').catch(notices.report);
  });
}
