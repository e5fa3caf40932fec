package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"transom/backend/workspace"
)

const (
	maxPaths = 20
	patience = 2 * time.Second
)

var errSlow = errors.New("git status took more than 2 seconds")

// operations has the entries of the git folder that show unfinished work. The first that exists decides.
var operations = []struct{ entry, name string }{
	{"rebase-apply/applying", "git am"},
	{"rebase-apply", "rebase"},
	{"rebase-merge", "rebase"},
	{"MERGE_HEAD", "merge"},
	{"CHERRY_PICK_HEAD", "cherry-pick"},
	{"REVERT_HEAD", "revert"},
	{"BISECT_LOG", "bisect"},
}

// Status describes the repository around dir in a few lines, with paths relative to dir
// and the codes of `git status --short`. It returns "" outside a repository or without git.
func Status(ctx context.Context, dir string) (string, error) {
	dir = realDir(dir)
	top, gitDir := findRepository(dir)
	if top == "" {
		return "", nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errSlow)
	defer cancel()
	output, err := inspect(ctx, top, "status", "--porcelain", "-z", "--branch", "--ahead-behind",
		"--no-renames", "--untracked-files=normal", "--ignore-submodules=dirty")
	if errors.Is(err, exec.ErrNotFound) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	records := strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
	lines := append([]string{upstream(records[0]), operation(gitDir)}, changes(records[1:], top, dir)...)
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n"), nil
}

// upstream rewords a header such as "## main...origin/main [ahead 1, behind 2]".
func upstream(header string) string {
	_, tracking, tracks := strings.Cut(header, "...")
	if !tracks {
		return ""
	}
	name, distance, differs := strings.Cut(tracking, " [")
	if !differs {
		distance = "up to date"
	}
	return fmt.Sprintf("upstream %s: %s", workspace.QuoteName(name), strings.TrimSuffix(distance, "]"))
}

func operation(gitDir string) string {
	for _, known := range operations {
		if _, err := os.Lstat(filepath.Join(gitDir, known.entry)); err == nil {
			return known.name + " in progress"
		}
	}
	return ""
}

// changes lists records of the form "XY path". Conflicts come first, so that the cap never hides them.
func changes(records []string, top, dir string) []string {
	var conflicted, changed, untracked []string
	for _, record := range records {
		switch code, _, _ := strings.Cut(record, " "); {
		case len(record) < len("XY p"):
		case code == "??":
			untracked = append(untracked, record)
		case code == "AA" || code == "DD" || strings.Contains(code, "U"):
			conflicted = append(conflicted, record)
		default:
			changed = append(changed, record)
		}
	}
	records = slices.Concat(conflicted, changed, untracked)
	if len(records) == 0 {
		return []string{"clean"}
	}
	var counts []string
	count := func(group []string, kind string) {
		if len(group) > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", len(group), kind))
		}
	}
	count(conflicted, "in conflict")
	count(changed, "changed")
	count(untracked, "untracked")
	lines := []string{strings.Join(counts, ", ") + ":"}
	for _, record := range records[:min(len(records), maxPaths)] {
		lines = append(lines, record[:3]+workspace.QuoteName(relativeTo(dir, top, record[3:])))
	}
	if len(records) > maxPaths {
		lines = append(lines, fmt.Sprintf("… and %d more", len(records)-maxPaths))
	}
	return lines
}

func relativeTo(dir, top, path string) string {
	relative, err := filepath.Rel(dir, filepath.Join(top, path))
	if err != nil {
		return path
	}
	if strings.HasSuffix(path, "/") {
		relative += "/"
	}
	return filepath.ToSlash(relative)
}
