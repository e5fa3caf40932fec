package engine

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/workspace"
	"transom/backend/worktree"
)

const (
	maxNamedFiles = 30
	shortCommitID = 12
)

// mergeNote tells a model what came of a merge.
func mergeNote(merged event.WorktreeMerged) string {
	var lines, left []string
	if len(merged.Merged) > 0 {
		lines = append(lines, "Merged into your folder: "+someFiles(merged.Merged)+".")
	}
	for _, conflict := range merged.Conflicts {
		left = append(left, fmt.Sprintf("%s (%s)", workspace.QuoteName(conflict.Path), worktree.Explain(conflict.Kind)))
	}
	switch {
	case slices.ContainsFunc(merged.Conflicts, func(c event.Conflict) bool { return c.Kind == event.ConflictRefused }):
		lines = append(lines, "NOT merged: "+someOf(left)+". Don't make these changes another way. The work is kept for the user.")
	case len(left) > 0:
		where := "Its versions are in " + merged.Folder + "."
		if merged.Commit != "" {
			where = fmt.Sprintf("`git show %[1]s -- PATH` prints the worktree's change, and `git show %[1]s:./PATH` its whole file.", merged.Commit[:min(len(merged.Commit), shortCommitID)])
		}
		lines = append(lines, "NOT merged, and unchanged in your folder: "+someOf(left)+". "+where+" Work these in yourself, or tell the user, who is shown them and can choose a side.")
	case len(lines) == 0:
		return "It left no change to merge."
	}
	return strings.Join(lines, "\n")
}

func someFiles(paths []string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = workspace.QuoteName(path)
	}
	return someOf(names)
}

func someOf(items []string) string {
	if len(items) > maxNamedFiles {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:maxNamedFiles], ", "), len(items)-maxNamedFiles)
	}
	return strings.Join(items, ", ")
}
