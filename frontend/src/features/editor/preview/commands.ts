import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { inNotebook, toggleJson } from '../jupyter/commands';
import { tabs } from '../tabs.svelte';
import { hasPreview, previewedPath, previewTab } from './tab';

const previewable = () => hasPreview(tabs.active?.file?.path ?? '');

/** To the side, the focus stays with the text. */
export function openPreview(path: string, side = false): Promise<void> {
  const { panes, active } = tabs;
  const fresh = previewTab(path);
  const known = tabs.all.find(({ id }) => id === fresh.id);
  const pane = side ? (panes.beside(1) ?? panes.add()) : panes.focused;
  if (known && side) panes.move(known, pane);
  tabs.select(known ?? pane.insert(fresh));
  if (side) tabs.select(active);
  return tabs.focus();
}

const inViewMenu = { menu: 'View', submenu: t('menu|Editor'), group: 'tabs' } as const;

export const previewCommands: Command[] = [
  {
    id: 'preview.toggle',
    title: t('Toggle Preview'),
    shortcut: 'Mod+Shift+KeyV',
    ...inViewMenu,
    // Elsewhere, these keys paste.
    when: () => !document.activeElement?.matches('input, textarea'),
    enabled: () =>
      previewable() ||
      inNotebook() ||
      (tabs.active !== undefined && previewedPath(tabs.active) !== undefined),
    run: () => {
      const { active } = tabs;
      if (inNotebook()) return toggleJson();
      if (active?.file) return openPreview(active.file.path);
      const path = active && previewedPath(active);
      if (!path) return;
      tabs.select(tabs.all.find(({ file }) => file?.path === path));
      return tabs.openFile(path);
    },
  },
  {
    id: 'preview.side',
    title: t('Open Preview to the Side'),
    ...inViewMenu,
    enabled: previewable,
    run: () => tabs.active?.file && openPreview(tabs.active.file.path, true),
  },
];
