package git

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxHashedBytes is the size beyond which a changed file is known by its size and time.
const maxHashedBytes = 8 << 20

// Contents names what the files hold. The same files have the same name whether or not they are committed, in any worktree.
type Contents struct {
	// All covers every file that is not ignored, and Tracked those that git knows.
	All, Tracked string
	// Commit is short, and Dirty says that the files differ from it.
	Commit string
	Dirty  bool
}

// Contents looks at the whole repository, but for the paths that skip picks, which are from its top.
func (r *Repository) Contents(ctx context.Context, skip func(path string) bool) (Contents, error) {
	state, err := r.State(ctx)
	if err != nil {
		return Contents{}, err
	}
	blobs, err := r.blobs(ctx, skip, 1, "ls-files", "--stage", "-z")
	if err != nil {
		return Contents{}, err
	}
	contents := Contents{Commit: state.Commit, Dirty: slices.ContainsFunc(state.Staged, func(c GitChange) bool { return !skip(c.name) })}
	untracked := map[string]string{}
	for _, change := range slices.Concat(state.Unstaged, state.Conflicted) {
		if skip(change.name) {
			continue
		}
		contents.Dirty = true
		switch id := blobOf(filepath.Join(r.top, change.name)); {
		case id == "":
			delete(blobs, change.name)
		case change.Kind == Untracked:
			untracked[change.name] = id
		default:
			blobs[change.name] = id
		}
	}
	contents.Tracked = nameOf(blobs)
	maps.Copy(blobs, untracked)
	contents.All = nameOf(blobs)
	return contents, nil
}

// BranchContents looks at the worktree that has a branch, or else at its last commit.
func (r *Repository) BranchContents(ctx context.Context, branch string, skip func(path string) bool) (Contents, error) {
	ref := "refs/heads/" + branch
	found, err := r.read(ctx, "for-each-ref", "--format=%(objectname) %(worktreepath)", ref)
	if err != nil {
		return Contents{}, err
	}
	commit, dir, _ := strings.Cut(strings.TrimSuffix(found, "\n"), " ")
	if commit == "" {
		return Contents{}, fmt.Errorf("There is no branch %s.", branch)
	}
	if _, err := os.Stat(filepath.Join(dir, ".git")); dir != "" && err == nil {
		worktree, err := Open(ctx, dir)
		if err != nil {
			return Contents{}, err
		}
		return worktree.Contents(ctx, skip)
	}
	blobs, err := r.blobs(ctx, skip, 2, "ls-tree", "-r", "-z", commit)
	name := nameOf(blobs)
	return Contents{All: name, Tracked: name, Commit: commit[:shortCommit]}, err
}

// blobs reads a listing whose records are fields, a tab and a path.
func (r *Repository) blobs(ctx context.Context, skip func(string) bool, idField int, args ...string) (map[string]string, error) {
	listing, err := r.read(ctx, args...)
	blobs := map[string]string{}
	for _, record := range records(listing) {
		about, path, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) > idField && !skip(path) {
			blobs[path] = fields[idField]
		}
	}
	return blobs, err
}

// blobOf is the id that git would give a file, or "" if it is gone. Where git would give another, a commit only looks like a change.
func blobOf(abs string) string {
	info, err := os.Lstat(abs)
	if err != nil {
		return ""
	}
	if info.Mode().IsRegular() && info.Size() <= maxHashedBytes {
		if data, err := os.ReadFile(abs); err == nil {
			return fmt.Sprintf("%x", sha1.Sum(append(fmt.Appendf(nil, "blob %d\x00", len(data)), data...)))
		}
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

func nameOf(blobs map[string]string) string {
	sum := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(blobs)) {
		fmt.Fprintf(sum, "%s\x00%s\x00", path, blobs[path])
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12])
}
