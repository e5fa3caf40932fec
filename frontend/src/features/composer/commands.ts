import { tabs } from '$features/editor/tabs.svelte';
import { project } from '$features/project/project.svelte';
import { rewriteCommands } from '$features/rewrite/commands';
import { forgetSent } from '$features/session/history';
import { settings } from '$features/settings/settings.svelte';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { addExcerpt, addPaths } from './add';
import { selectionExcerpt } from './excerpts';
import { followKey, isFollowing } from './follow';

/** With nothing selected, it adds the file. */
async function addSelection(): Promise<void> {
  const [excerpt, path] = [selectionExcerpt(), tabs.active?.file?.path];
  if (excerpt) await addExcerpt(excerpt);
  else if (path) await addPaths([{ path, folder: false }]);
}

function toggleFollowing(): Promise<void> {
  // A layer above the user's would hide the change.
  const layer = settings.layerOf(followKey);
  return settings.set(
    layer === 'project' || layer === 'session' ? layer : 'user',
    followKey,
    String(!isFollowing()),
  );
}

export const composerCommands: Command[] = [
  {
    id: 'composer.addSelection',
    title: t('Add Selection to Message'),
    shortcut: 'Mod+Alt+KeyK',
    enabled: () => tabs.active?.file !== undefined,
    run: addSelection,
  },
  {
    id: 'composer.followAgent',
    title: t('Follow the Agent'),
    menu: 'Agent',
    group: 'follow',
    checked: isFollowing,
    run: toggleFollowing,
  },
  {
    id: 'composer.clearHistory',
    title: t('Clear Message History'),
    enabled: () => project.isOpen,
    run: forgetSent,
  },
  ...rewriteCommands,
];
