// A shortcut reads like 'Mod+Shift+KeyE'. Mod is Cmd on macOS and Ctrl elsewhere.
const onMac = navigator.userAgent.includes('Macintosh');

const macSymbols: Record<string, string> = { Ctrl: '⌃', Alt: '⌥', Shift: '⇧', Meta: '⌘' };
const keyNames: Record<string, string> = { Comma: ',', Period: '.', Slash: '/', Escape: 'Esc' };

function parse(shortcut: string, mac: boolean): { modifiers: string[]; code: string } {
  const parts = shortcut.replace('Mod', mac ? 'Meta' : 'Ctrl').split('+');
  return { modifiers: parts.slice(0, -1), code: parts.at(-1) ?? '' };
}

/** The key as it is labelled in a Latin layout, or else by its place. By place alone, Ctrl+A would quit on AZERTY. */
function codeOf({ key, code }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  if (!/^[!-~]$/.test(key) || code.startsWith('Digit')) return code;
  return Object.keys(keyNames).find((name) => keyNames[name] === key) ?? '';
}

export function matchesShortcut(event: KeyboardEvent, shortcut: string, mac = onMac): boolean {
  // Windows reports AltGr, which types letters, as Ctrl+Alt.
  if (!mac && event.getModifierState('AltGraph')) return false;
  const { modifiers, code } = parse(shortcut, mac);
  const held = { Ctrl: event.ctrlKey, Alt: event.altKey, Shift: event.shiftKey, Meta: event.metaKey };
  return (
    codeOf(event) === code && Object.entries(held).every(([name, down]) => down === modifiers.includes(name))
  );
}

/** Writes a shortcut the way the system's own menus do. */
export function shortcutLabel(shortcut: string, mac = onMac): string {
  const { modifiers, code } = parse(shortcut, mac);
  const key = keyNames[code] ?? code.replace(/^(Key|Digit)/, '');
  if (!mac) return [...modifiers, key].join('+');
  const symbols = Object.entries(macSymbols).filter(([name]) => modifiers.includes(name));
  return symbols.map(([, symbol]) => symbol).join('') + key;
}
