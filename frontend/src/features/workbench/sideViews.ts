import type { LucideIcon } from '@lucide/svelte';
import Blocks from '@lucide/svelte/icons/blocks';
import Files from '@lucide/svelte/icons/files';
import GitBranch from '@lucide/svelte/icons/git-branch';
import Layers from '@lucide/svelte/icons/layers';
import ListChecks from '@lucide/svelte/icons/list-checks';
import MessagesSquare from '@lucide/svelte/icons/messages-square';
import Search from '@lucide/svelte/icons/search';
import Settings from '@lucide/svelte/icons/settings';
import { tick } from 'svelte';
import { project } from '$features/project/project.svelte';
import { t } from '$lib/i18n';
import { layout, type SideViewId } from './layout.svelte';

export interface SideView {
  id: SideViewId;
  title: string;
  icon: LucideIcon;
  shortcut: string;
  needsProject: boolean;
}

export const sideViews: SideView[] = [
  { id: 'explorer', title: t('Explorer'), icon: Files, shortcut: 'Mod+Shift+KeyE', needsProject: true },
  { id: 'search', title: t('Search'), icon: Search, shortcut: 'Mod+Shift+KeyF', needsProject: true },
  { id: 'git', title: t('Changes'), icon: GitBranch, shortcut: 'Mod+Shift+KeyG', needsProject: true },
  { id: 'context', title: t('Agent Context'), icon: Layers, shortcut: 'Mod+Shift+KeyX', needsProject: true },
  {
    id: 'sessions',
    title: t('Sessions'),
    icon: MessagesSquare,
    shortcut: 'Mod+Alt+KeyH',
    needsProject: true,
  },
  { id: 'tasks', title: t('Tasks'), icon: ListChecks, shortcut: 'Mod+Alt+KeyP', needsProject: true },
  { id: 'extensions', title: t('Extensions'), icon: Blocks, shortcut: 'Mod+Alt+KeyX', needsProject: true },
  { id: 'settings', title: t('Settings'), icon: Settings, shortcut: 'Mod+Comma', needsProject: false },
];

export function isAvailable(view: SideView): boolean {
  return project.isOpen || !view.needsProject;
}

/** The view that the side bar shows, unless it is collapsed or has nothing to show. */
export function shownSideView(): SideView | undefined {
  return sideViews.find((view) => layout.shows(view.id) && isAvailable(view));
}

export async function showSideView(id: SideViewId): Promise<void> {
  layout.change({ sideView: id, sideOpen: true });
  await tick();
  document.querySelector<HTMLElement>('#side-bar > :not([inert]) [data-autofocus]')?.focus();
}
