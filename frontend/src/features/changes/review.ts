import FileDiff from '@lucide/svelte/icons/file-diff';
import { tabs } from '$features/editor/tabs.svelte';
import { session } from '$features/session/session.svelte';
import type { Command } from '$lib/commands.svelte';
import { baseName } from '$lib/paths';
import { changes } from './changes.svelte';
import ComparisonTab from './ComparisonTab.svelte';

let reviewed = '';

export function openComparison(path: string): void {
  reviewed = path;
  tabs.openView({
    id: `changes:${session.id}:${path}`,
    title: `${baseName(path)} (changes)`,
    icon: FileDiff,
    component: ComparisonTab,
    props: { sessionId: session.id, path },
  });
}

export const reviewNext: Command = {
  id: 'changes.next',
  title: 'Review the Next Changed File',
  menu: 'Agent',
  group: 'review',
  shortcut: 'Mod+Shift+KeyD',
  enabled: () => changes.all.length > 0,
  run: () => {
    const next = changes.all[changes.all.findIndex(({ path }) => path === reviewed) + 1] ?? changes.all[0];
    if (next) openComparison(next.path);
  },
};
