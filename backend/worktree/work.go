package worktree

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"transom/backend/event"
	"transom/backend/git"
)

// work is what differs from a worktree's base at one moment.
type work struct {
	git.Snapshot
	writer  git.Writer
	base    string
	changes []git.TreeChange
}

// pathOf turns git's name for a file into its path from the project, which may begin with "../".
func (t *Tree) pathOf(name string) string {
	path, _ := filepath.Rel(filepath.FromSlash(t.Prefix), filepath.FromSlash(name))
	return filepath.ToSlash(path)
}

func (t *Tree) work(ctx context.Context) (w work, err error) {
	if w.writer, err = t.writer(ctx); err != nil {
		return w, err
	}
	if w.base, err = w.writer.CommitOf(ctx, t.ref("base")); w.base == "" {
		return w, cmp.Or(err, fmt.Errorf("The ref %s is gone, so there is no telling what changed in %s. Copy what you need from there.", t.ref("base"), t.Top()))
	}
	if w.Snapshot, err = w.writer.Snapshot(ctx); err != nil {
		return w, err
	}
	if w.changes, err = w.writer.TreeChanges(ctx, w.base, w.Tree); err != nil {
		return w, err
	}
	w.Nested = slices.DeleteFunc(w.Nested, func(name string) bool { return !t.touched(name) || w.changed(name) })
	w.changes, err = w.withoutUntracking(ctx)
	return w, err
}

func (w work) changed(name string) bool {
	return slices.ContainsFunc(w.changes, func(change git.TreeChange) bool { return change.Name == name })
}

// withoutUntracking leaves out the files that were taken out of the index and ignored, and so only look deleted.
func (w work) withoutUntracking(ctx context.Context) ([]git.TreeChange, error) {
	var there []string
	for _, change := range w.changes {
		if change.Mode != noMode {
			continue
		}
		if info, err := os.Lstat(filepath.Join(w.writer.Top(), change.Name)); err == nil && !info.IsDir() {
			there = append(there, change.Name)
		}
	}
	ignored, err := w.writer.IgnoredAmong(ctx, there)
	slices.Sort(ignored)
	return slices.DeleteFunc(w.changes, func(change git.TreeChange) bool {
		_, found := slices.BinarySearch(ignored, change.Name)
		return found
	}), err
}

// touched reports whether a file of a nested repository is newer than the set-up. Asking git would run that repository's programs.
func (t *Tree) touched(name string) (newer bool) {
	_ = filepath.WalkDir(filepath.Join(t.Top(), name), func(_ string, entry fs.DirEntry, _ error) error {
		if entry == nil || entry.IsDir() {
			return nil
		}
		if info, err := entry.Info(); err == nil && info.ModTime().After(t.Created) {
			newer = true
			return fs.SkipAll
		}
		return nil
	})
	return newer
}

// Unmerged lists the paths that differ from the base, committed or not, and the nested repositories that were worked in. Ignored files don't count.
func (t *Tree) Unmerged(ctx context.Context) ([]string, error) {
	w, err := t.work(ctx)
	paths := []string{}
	for _, change := range w.changes {
		paths = append(paths, t.pathOf(change.Name))
	}
	for _, name := range w.Nested {
		paths = append(paths, t.pathOf(name)+"/")
	}
	return paths, err
}

// IsClean reports whether all that the worktree holds is somewhere else too: merged, or committed on its branch.
func (t *Tree) IsClean(ctx context.Context) (bool, error) {
	if entries, _ := os.ReadDir(t.Top()); !t.Ready || len(entries) == 0 {
		return true, nil
	}
	w, err := t.work(ctx)
	if err != nil || len(w.Nested) > 0 {
		return false, err
	}
	if t.Branch == "" {
		return len(w.changes) == 0, nil
	}
	tip, err := w.writer.CommitOf(ctx, "refs/heads/"+t.Branch)
	if err != nil {
		return false, err
	}
	uncommitted, err := w.writer.TreeChanges(ctx, cmp.Or(tip, w.base), w.Tree)
	return err == nil && !slices.ContainsFunc(uncommitted, func(change git.TreeChange) bool {
		return !slices.Contains(t.Furnished, t.pathOf(change.Name)) || w.changed(change.Name)
	}), err
}

// Diff returns the work, one entry for each file. Binary files, links and changes of mode have no hunks.
func (t *Tree) Diff(ctx context.Context) ([]event.Diff, error) {
	w, err := t.work(ctx)
	if err != nil {
		return nil, err
	}
	diffs := []event.Diff{}
	err = w.each(ctx, func(change git.TreeChange, base, theirs version) error {
		diffs = append(diffs, between(t.pathOf(change.Name), base, theirs))
		return nil
	})
	return diffs, err
}

// each gives visit both sides of every change as a checkout would write them. A submodule has neither.
func (w work) each(ctx context.Context, visit func(change git.TreeChange, base, theirs version) error) error {
	scratch, err := os.MkdirTemp("", "transom-merge-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var old, updated []string
	for _, change := range w.changes {
		if change.OldMode != noMode && !change.IsSubmodule() {
			old = append(old, change.Name)
		}
		if change.Mode != noMode && !change.IsSubmodule() {
			updated = append(updated, change.Name)
		}
	}
	before, after := filepath.Join(scratch, "base"), filepath.Join(scratch, "work")
	if err := cmp.Or(w.writer.Extract(ctx, w.base, old, before), w.writer.Extract(ctx, w.Tree, updated, after)); err != nil {
		return err
	}
	for _, change := range w.changes {
		var base, theirs version
		if change.OldMode != noMode {
			base = look(before, change.Name)
		}
		if change.Mode != noMode {
			theirs = look(after, change.Name)
		}
		if err := cmp.Or(ctx.Err(), visit(change, base, theirs)); err != nil {
			return err
		}
	}
	return nil
}
