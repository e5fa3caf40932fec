import type { GitChange, GitStatus } from '$lib/backend';
import { t } from '$lib/i18n';

export type Group = 'conflicted' | 'staged' | 'unstaged';

/** A group's heading, or one of its files. */
export interface Row {
  key: string;
  group: Group;
  change?: GitChange;
}

export const groupWords: Record<Group, { title: string; one: (path: string) => string; all?: string }> = {
  conflicted: { title: t('Conflicts'), one: (path) => t('Mark as resolved {path}', { path }) },
  staged: { title: t('Staged'), one: (path) => t('Unstage {path}', { path }), all: t('Unstage all') },
  unstaged: { title: t('Not staged'), one: (path) => t('Stage {path}', { path }), all: t('Stage all') },
};

export const groups: Group[] = ['conflicted', 'staged', 'unstaged'];

export function rowsOf({ state }: GitStatus): Row[] {
  return groups.flatMap((group) => {
    const files = (state?.[group] ?? []).map((change) => ({ key: `${group}:${change.path}`, group, change }));
    return files.length > 0 ? [{ key: group, group }, ...files] : [];
  });
}
