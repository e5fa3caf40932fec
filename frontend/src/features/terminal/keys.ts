type Press = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'altKey' | 'shiftKey' | 'metaKey'>;

/** The window's commands whose keys a shell would have a use for too. VS Code takes the same, the mode aside. */
const skipsShell =
  /^(terminal\..+|(focus|tab)\.(next|previous)|tab\.(recent|leastRecent)|view\.toggleBottom|mode\.next|navigate\.(file|commands))$/;

/** Whether a key that stands for a command runs it, rather than reach the shell. */
export function goesToWindow(commandId: string, press: Press): boolean {
  if (press.metaKey || skipsShell.test(commandId)) return true;
  return (
    press.ctrlKey && (press.shiftKey || press.altKey || /^(Comma|Equal|Minus|Digit\d)$/.test(press.code))
  );
}

const signs: Record<string, string> = { BracketLeft: '[', BracketRight: ']', Period: '.' };

/** What Ctrl or Alt with a letter of another alphabet sends: the same as with the Latin key in its place. */
export function byPlace(press: Press, mac: boolean): string | undefined {
  const { key, code, ctrlKey, altKey, shiftKey, metaKey } = press;
  if (metaKey || shiftKey || ctrlKey === altKey || !/^(?!\p{Script=Latin})\p{L}$/u.test(key))
    return undefined;
  const latin = /^Key([A-Z])$/.exec(code)?.[1] ?? signs[code];
  if (!latin) return undefined;
  // Option types letters.
  if (altKey) return mac ? undefined : `\x1b${latin.toLowerCase()}`;
  return latin === '.' ? undefined : String.fromCharCode(latin.charCodeAt(0) - 64);
}

const controls: Record<string, string> = { Enter: '\r', Backspace: '\x7f', Tab: '\t' };

/** What a key sends if it types or ends a line, and '' for any other. */
export function plainInput({ key, ctrlKey, altKey, metaKey }: Press): string {
  if (ctrlKey || altKey || metaKey) return '';
  return controls[key] ?? (/^.$/u.test(key) ? key : '');
}

/** Whether input is the terminal's answer to a program's question, and not a key. */
export function isAnswer(input: string): boolean {
  return input.startsWith('\x1b') && /^(\[[?>]?[\d;]*([cnRtIO]|\$y)$|[\]P].)/.test(input.slice(1));
}
