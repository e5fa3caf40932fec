import ListChecks from '@lucide/svelte/icons/list-checks';
import { viewTab, type ViewReviver } from '$features/editor/tab';
import { tabs } from '$features/editor/tabs.svelte';
import Lazy from '$lib/ui/Lazy.svelte';
import { shownParts, type TaskPart } from './parts.svelte';

const prefix = 'task:';

const viewOf = (id: string) => ({
  id: prefix + id,
  title: id,
  icon: ListChecks,
  component: Lazy<{ id: string }>,
  props: { load: () => import('./TaskTab.svelte'), given: { id } },
  lasting: true,
});

export function openTask(id: string, part?: TaskPart): void {
  if (part) shownParts.set(id, part);
  tabs.openView(viewOf(id));
}

export const reviveTask: ViewReviver = (id) =>
  id.startsWith(prefix) ? viewTab(viewOf(id.slice(prefix.length))) : undefined;
