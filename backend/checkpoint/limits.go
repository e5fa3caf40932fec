package checkpoint

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"transom/backend/event"
)

// limits bound the cost of a project's checkpoints.
type limits struct {
	// fileBytes is for taking a file in. One that is covered already, or that a file tool writes, may have heldFileBytes.
	fileBytes, heldFileBytes int64
	totalBytes               int64
	entries, folderEntries   int
}

var defaultLimits = limits{fileBytes: 10 << 20, heldFileBytes: 64 << 20, totalBytes: 1 << 30, entries: 250_000, folderEntries: 100_000}

// listedUncovered is how many rows name what is left out.
const listedUncovered = 30

// reason says why a path is left out. Baselines store the number, so a new one goes last.
type reason uint8

const (
	none reason = iota
	ignored
	tooLarge
	overLimit
	crowded
	unreadable
	special
	gitData
	ownData
	personal
	wholeDisk
	unread
	lost
)

func (r reason) String() string {
	return [...]string{
		ignored:    "ignored",
		tooLarge:   "over the size limit",
		overLimit:  "past the limit for a project",
		crowded:    "too many files in one folder",
		unreadable: "unreadable",
		special:    "not a regular file",
		gitData:    "git's own data",
		ownData:    "Transom's own data",
		personal:   "program data in the home folder",
		wholeDisk:  "a whole disk",
		unread:     "not read yet",
		lost:       "its checkpoint was lost",
	}[r]
}

// summarize lists paths, the shallow ones first. If they are many, like ones share a row, and the last row counts the rest.
func summarize(paths map[string]reason) []event.Uncovered {
	var rows []event.Uncovered
	for name, why := range paths {
		rows = append(rows, event.Uncovered{Path: name, Reason: why.String()})
	}
	for _, pattern := range []func(string) string{
		func(name string) string { return path.Join(path.Dir(name), "*"+path.Ext(name)) },
		func(name string) string { return "**/" + path.Base(name) },
	} {
		if len(rows) > listedUncovered {
			rows = group(rows, pattern)
		}
	}
	slices.SortFunc(rows, func(a, b event.Uncovered) int {
		return cmp.Or(strings.Count(a.Path, "/")-strings.Count(b.Path, "/"), strings.Compare(a.Path, b.Path), strings.Compare(a.Reason, b.Reason))
	})
	if len(rows) > listedUncovered {
		rest := rows[listedUncovered-1:]
		last := event.Uncovered{Path: fmt.Sprintf("%d more", len(rest)), Reason: rest[0].Reason}
		if slices.ContainsFunc(rest, func(row event.Uncovered) bool { return row.Reason != last.Reason }) {
			last.Reason = "various reasons"
		}
		rows = append(rows[:listedUncovered-1], last)
	}
	return rows
}

// group replaces the rows that share a pattern and a reason, unless they are few or the pattern would tell nothing.
func group(rows []event.Uncovered, pattern func(string) string) (grouped []event.Uncovered) {
	alike := map[event.Uncovered][]event.Uncovered{}
	for _, row := range rows {
		key := event.Uncovered{Path: pattern(row.Path), Reason: row.Reason}
		alike[key] = append(alike[key], row)
	}
	for key, members := range alike {
		if len(members) > 3 && key.Path != "*" && key.Path != "**/*" {
			members = []event.Uncovered{{Path: fmt.Sprintf("%s (%d)", key.Path, len(members)), Reason: key.Reason}}
		}
		grouped = append(grouped, members...)
	}
	return grouped
}
