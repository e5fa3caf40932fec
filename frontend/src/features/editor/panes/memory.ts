import { recall, remember } from '$lib/remembered';
import type { Cursor } from '../buffer.svelte';
import { OpenFile } from '../file.svelte';
import { previewedPath, previewTab } from '../preview/tab';
import { fileTab, type Tab, type ViewReviver } from '../tab';
import { EditorPane, maxPanes } from './pane.svelte';

const tabsKey = 'editor.tabs';
const cursorsKey = 'editor.cursors';

type StoredTab = { path: string; preview?: boolean; readAs?: string } | { view: string };

interface StoredPane {
  tabs: StoredTab[];
  active: string;
  share: number;
}

/** `paths` and `active` are all that was stored before there were panes. */
interface Stored {
  paths: string[];
  active: string;
  panes?: StoredPane[];
  focused?: number;
}

type StoredCursor = Cursor & { path: string; pane?: number };

function storedTab(tab: Tab): StoredTab[] {
  if (tab.file) return [{ path: tab.file.path, readAs: tab.file.form.readAs || undefined }];
  if (tab.view.lasting) return [{ view: tab.view.id }];
  const path = previewedPath(tab);
  return path ? [{ path, preview: true }] : [];
}

/** In an effect, it follows the panes, their tabs and the cursors. */
export function rememberPanes(all: EditorPane[], focused: EditorPane): void {
  const kept = all.filter(({ tabs }) => tabs.some((tab) => storedTab(tab).length > 0));
  const stored: Stored = {
    paths: [...new Set(kept.flatMap(({ tabs }) => tabs.flatMap(({ file }) => file?.path ?? [])))],
    active: focused.active?.id ?? '',
    panes: kept.map(({ tabs, active, share }) => ({
      tabs: tabs.flatMap(storedTab),
      active: active?.id ?? '',
      share,
    })),
    focused: kept.indexOf(focused),
  };
  const cursors = kept.flatMap(({ tabs }, pane): StoredCursor[] =>
    tabs.flatMap(({ file, seat }) => (seat?.cursor ? { ...seat.cursor, path: file.path, pane } : [])),
  );
  remember(tabsKey, stored, 'project');
  remember(cursorsKey, cursors, 'project');
}

/** The panes that the open project had last time, with files that are not read yet. */
export function recallPanes(revive: ViewReviver): { panes: EditorPane[]; focused: number } {
  const { paths, active, panes, focused = 0 } = recall<Stored>(tabsKey, { paths: [], active: '' });
  const cursors = recall<StoredCursor[]>(cursorsKey, []);
  const files = new Map<string, OpenFile>();

  function tabOf(tab: StoredTab, index: number): Tab | undefined {
    if ('view' in tab) return revive(tab.view);
    const { path, preview, readAs = '' } = tab;
    if (preview) return previewTab(path);
    const file = files.get(path) ?? new OpenFile(path);
    files.set(path, file);
    file.form.readAs = readAs;
    return fileTab(file, file.seats.add(cursors.find((at) => at.path === path && (at.pane ?? 0) === index)));
  }

  const stored = panes?.length ? panes : [{ tabs: paths.map((path) => ({ path })), active, share: 100 }];
  const whole = stored.reduce((sum, { share }) => sum + share, 0);
  return {
    focused,
    panes: stored.slice(0, maxPanes).map((each, index) => {
      const pane = new EditorPane();
      pane.tabs = each.tabs.flatMap((tab) => tabOf(tab, index) ?? []);
      pane.active = pane.find(each.active) ?? pane.tabs[0];
      pane.share = (each.share / whole) * 100;
      return pane;
    }),
  };
}
