import type { GitKind, GitState } from '$lib/backend';
import { t } from '$lib/i18n';
import { ancestorsOf } from '$lib/paths';

export const kindLooks: Record<GitKind, { sign: string; color: string; words: string }> = {
  modified: { sign: 'M', color: 'text-warning', words: t('file|modified') },
  added: { sign: 'A', color: 'text-success', words: t('file|added') },
  deleted: { sign: 'D', color: 'text-danger', words: t('file|deleted') },
  renamed: { sign: 'R', color: 'text-success', words: t('file|renamed') },
  untracked: { sign: 'U', color: 'text-success', words: t('file|untracked') },
  conflicted: { sign: '!', color: 'text-danger', words: t('file|in conflict') },
};

const urgency: GitKind[] = ['untracked', 'modified', 'conflicted'];

function asFolder(kind: GitKind): GitKind {
  if (kind === 'added') return 'untracked';
  return urgency.includes(kind) ? kind : 'modified';
}

/** The kind of each changed file, and the most urgent one in each folder. */
export function kindsByPath(state: GitState | undefined): Map<string, GitKind> {
  const kinds = new Map<string, GitKind>();
  // Later ones win: a file that was added and then edited is still new.
  for (const change of state ? [...state.unstaged, ...state.staged, ...state.conflicted] : []) {
    if (change.path.startsWith('../')) continue;
    const path = change.path.replace(/\/$/, '');
    if (change.kind !== 'deleted' || !kinds.has(path)) kinds.set(path, change.kind);
    const kind = asFolder(change.kind);
    for (const folder of ancestorsOf(path)) {
      const known = kinds.get(folder);
      if (!known || urgency.indexOf(known) < urgency.indexOf(kind)) kinds.set(folder, kind);
    }
  }
  return kinds;
}
