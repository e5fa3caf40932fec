import { itemsOf } from '$features/settings/lists';
import { settings } from '$features/settings/settings.svelte';
import { commands } from '$lib/commands.svelte';
import { tidyShortcut } from '$lib/shortcut';

const key = 'ui.shortcuts';

function parse(entry: string): [id: string, shortcut: string] {
  const [id = '', shortcut = ''] = entry.split('=');
  return [id.trim(), tidyShortcut(shortcut)];
}

/** In an effect, it follows the setting, in which a later entry wins. */
export function applyBindings(): void {
  const entries = itemsOf(settings.find(key) ?? { values: [] }).filter(({ unused }) => !unused);
  commands.rebound = new Map(entries.map(({ text }) => parse(text)));
}

/** '' leaves the command with no shortcut, and undefined gives it its own back. */
export function rebind(id: string, shortcut: string | undefined): Promise<void> {
  return settings.changeList('user', key, (entries) => [
    ...entries.filter((entry) => parse(entry)[0] !== id),
    ...(shortcut === undefined ? [] : [`${id}=${shortcut}`]),
  ]);
}

/** A key that types or moves the cursor would be lost to every text field. */
export function isUsable(shortcut: string): boolean {
  return /^(Mod|Ctrl|Alt|Meta)\+|(^|\+)F\d+$/.test(shortcut);
}
