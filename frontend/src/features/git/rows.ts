import type { GitChange, GitStatus } from '$lib/backend';

export type Group = 'conflicted' | 'staged' | 'unstaged';

/** A group's heading, or one of its files. */
export interface Row {
  key: string;
  group: Group;
  change?: GitChange;
}

export const groupWords: Record<Group, { title: string; one: string; all?: string }> = {
  conflicted: { title: 'Conflicts', one: 'Mark as resolved' },
  staged: { title: 'Staged', one: 'Unstage', all: 'Unstage all' },
  unstaged: { title: 'Not staged', one: 'Stage', all: 'Stage all' },
};

export const groups: Group[] = ['conflicted', 'staged', 'unstaged'];

export function rowsOf({ state }: GitStatus): Row[] {
  return groups.flatMap((group) => {
    const files = (state?.[group] ?? []).map((change) => ({ key: `${group}:${change.path}`, group, change }));
    return files.length > 0 ? [{ key: group, group }, ...files] : [];
  });
}
