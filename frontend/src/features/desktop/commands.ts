import { backend, isDesktop } from '$lib/backend';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';

async function openInNewWindow(): Promise<void> {
  const dir = await backend.window.PickFolder();
  if (dir) await backend.window.OpenNew(dir);
}

const windowCommands: Command[] = [
  {
    id: 'project.openInNewWindow',
    title: t('Open Folder in New Window…'),
    menu: 'File',
    group: 'open',
    run: openInNewWindow,
  },
  {
    id: 'window.new',
    title: t('New Window'),
    menu: 'File',
    group: 'open',
    shortcut: 'Mod+Shift+KeyN',
    run: () => backend.window.OpenNew(''),
  },
  {
    id: 'window.close',
    title: t('Close Window'),
    shortcut: 'Mod+Shift+KeyW',
    run: () => backend.window.Close(),
  },
];

export const desktopCommands = isDesktop ? windowCommands : [];
