import type { ConflictChoice, ConflictKind, WorktreePurpose } from '$lib/backend';
import { t } from '$lib/i18n';

export function reasonOf(kind: ConflictKind): string {
  return {
    text: t('Both sides changed the same lines.'),
    binary: t('Both sides changed it, and it is not text.'),
    added: t('Both sides created it.'),
    deleted_here: t('It was deleted or moved here, and changed in the worktree.'),
    deleted_there: t('It was changed here, and deleted or moved in the worktree.'),
    blocked: t('A folder or another file is in its place.'),
    unsaved: t('It has unsaved changes in the editor. Save or revert it first.'),
    newer: t('It changed during the merge.'),
    unwritable: t('It is read-only, over 100 MB, or can’t be written.'),
    repository: t('It is a repository of its own, so copy what you need by hand.'),
    refused: t('The merge was not allowed.'),
    unfinished: t('The work is unfinished.'),
  }[kind];
}

export function labelOf(choice: ConflictChoice): string {
  return { theirs: t('Take theirs'), mine: t('Keep mine'), markers: t('Write with markers') }[choice];
}

export function hintOf(choice: ConflictChoice): string {
  return {
    theirs: t('The worktree wins where the two clash. You can undo this in Changes.'),
    mine: t('Leave the file as it is, and drop the worktree’s change.'),
    markers: t('Write both sides into the file, to settle it in the editor.'),
  }[choice];
}

export function outcomeOf(choice: ConflictChoice, path: string): string {
  return {
    theirs: t('You took the worktree’s version of {path}.', { path }),
    mine: t('You kept your version of {path}.', { path }),
    markers: t('Both sides of {path} are in the file, between conflict markers.', { path }),
  }[choice];
}

export function purposeOf(purpose: WorktreePurpose): string {
  return {
    worker: t('worktree|Worker'),
    contest: t('Best of N'),
    task: t('worktree|Task'),
    session: t('worktree|Session'),
  }[purpose];
}
