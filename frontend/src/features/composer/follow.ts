import { settings } from '$features/settings/settings.svelte';
import type { Diff, ToolResult } from '$lib/backend';

export const followKey = 'editor.followAgent';

export const isFollowing = (): boolean => settings.value(followKey) === 'true';

function firstChangedLine({ unified }: Diff): number {
  const [, start = '1', kept = ''] = /^@@ -\S+ \+(\d+).*\n((?: .*\n)*)/.exec(unified) ?? [];
  return Math.max(Number(start) + kept.split('\n').length - 1, 1);
}

/** The line that a call read or edited, if it did. */
export function placeOf({ outcome, display }: ToolResult): { path: string; line: number } | undefined {
  if (outcome !== 'ok') return undefined;
  const diff = (display.diffs ?? [display.diff]).findLast((each) => each && !each.deleted);
  if (diff) return { path: diff.path, line: firstChangedLine(diff) };
  return display.path && display.line ? { path: display.path, line: display.line } : undefined;
}
