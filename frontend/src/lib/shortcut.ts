// A shortcut reads like 'Mod+Shift+KeyE'. Mod is Cmd on macOS and Ctrl elsewhere.
const onMac = navigator.userAgent.includes('Macintosh');

const macSymbols: Record<string, string> = { Ctrl: '⌃', Alt: '⌥', Shift: '⇧', Meta: '⌘' };
const punctuation: Record<string, string> = {
  Comma: ',',
  Period: '.',
  Slash: '/',
  Backslash: '\\',
  Backquote: '`',
  Quote: "'",
  Semicolon: ';',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
};
const keyNames: Record<string, string> = {
  ...punctuation,
  Escape: 'Esc',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

function parse(shortcut: string, mac: boolean): { modifiers: string[]; code: string } {
  const parts = shortcut.replace('Mod', mac ? 'Meta' : 'Ctrl').split('+');
  return { modifiers: parts.slice(0, -1), code: parts.at(-1) ?? '' };
}

/** The key's place, except where a Latin layout has moved the letters: by place alone, Ctrl+A would quit on AZERTY. */
function codeOf({ key, code }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  if (!/^[!-~]$/.test(key) || !code.startsWith('Key')) return code;
  return Object.keys(punctuation).find((name) => punctuation[name] === key) ?? '';
}

/** The shortcut that a key press makes, or '' if it can't be one. */
export function shortcutOf(event: KeyboardEvent, mac = onMac): string {
  // Windows reports AltGr, which types letters, as Ctrl+Alt.
  if (!mac && event.getModifierState('AltGraph')) return '';
  const code = codeOf(event);
  if (/^$|^(Control|Alt|Shift|Meta|OS)(Left|Right)$/.test(code)) return '';
  const held = {
    Mod: mac ? event.metaKey : event.ctrlKey,
    Ctrl: mac && event.ctrlKey,
    Meta: !mac && event.metaKey,
    Alt: event.altKey,
    Shift: event.shiftKey,
  };
  return [...Object.entries(held).flatMap(([name, down]) => (down ? name : [])), code].join('+');
}

export function sameShortcut(one: string, other: string, mac = onMac): boolean {
  const plain = (shortcut: string): string => {
    const { modifiers, code } = parse(shortcut, mac);
    return [...modifiers.sort(), code].join('+');
  };
  return plain(one) === plain(other);
}

export function matchesShortcut(event: KeyboardEvent, shortcut: string, mac = onMac): boolean {
  return sameShortcut(shortcutOf(event, mac), shortcut, mac);
}

/** Reads a shortcut as a person may type it, such as 'ctrl + shift + s'. */
export function tidyShortcut(typed: string): string {
  return typed
    .replaceAll(' ', '')
    .toLowerCase()
    .replace(/(?<=^|\+)[a-z]$/, 'key$&')
    .replace(/(?<=^|\+)\d$/, 'digit$&')
    .replace(/(?<=^|\+|key|arrow|page|bracket|numpad|intl|context)[a-z]/g, (letter) => letter.toUpperCase());
}

/** Writes a shortcut the way the system's own menus do. */
export function shortcutLabel(shortcut: string, mac = onMac): string {
  const { modifiers, code } = parse(shortcut, mac);
  const key = keyNames[code] ?? code.replace(/^(Key|Digit)/, '');
  const held = Object.keys(macSymbols).filter((name) => modifiers.includes(name));
  return mac ? held.map((name) => macSymbols[name]).join('') + key : [...held, key].join('+');
}
