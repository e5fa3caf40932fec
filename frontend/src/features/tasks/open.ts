import ListChecks from '@lucide/svelte/icons/list-checks';
import { tabs } from '$features/editor/tabs.svelte';
import Lazy from '$lib/ui/Lazy.svelte';
import { shownParts, type TaskPart } from './parts.svelte';

export function openTask(id: string, part?: TaskPart): void {
  if (part) shownParts.set(id, part);
  tabs.openView({
    id: `task:${id}`,
    title: id,
    icon: ListChecks,
    component: Lazy<{ id: string }>,
    props: { load: () => import('./TaskTab.svelte'), given: { id } },
  });
}
