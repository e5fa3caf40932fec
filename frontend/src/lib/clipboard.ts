import { clipboardText } from './backend';
import { t } from './i18n';
import { shortcutLabel } from './shortcut';

export async function readClipboard(): Promise<string> {
  try {
    return await clipboardText();
  } catch (cause) {
    throw new Error(
      t('The clipboard can’t be read from here. Press {keys} instead.', { keys: shortcutLabel('Mod+KeyV') }),
      {
        cause,
      },
    );
  }
}

/** The desktop window's origin may lack the clipboard API, but every engine has the copy command. */
function copyByCommand(text: string): boolean {
  let copied = false;
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    copied = true;
  };
  document.addEventListener('copy', fill);
  document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return copied;
}

// Not through Wails, which also takes over X11's primary selection, so that WebKit deselects the text.
export async function writeClipboard(text: string): Promise<void> {
  try {
    if (!copyByCommand(text)) await navigator.clipboard.writeText(text);
  } catch (cause) {
    throw new Error(
      t('The clipboard is not available. Select the text and press {keys}.', {
        keys: shortcutLabel('Mod+KeyC'),
      }),
      { cause },
    );
  }
}
