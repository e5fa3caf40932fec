package task

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"transom/backend/git"
)

// Clear moves the changes that no step committed into a folder, so that the worktree has what the branch has.
// Of the ignored files it moves those in written, which workers wrote themselves; the rest is what builds leave.
func (x *Execution) Clear(ctx context.Context, folder string, written []string) error {
	w, err := x.Bench.Git(ctx)
	if err != nil {
		return err
	}
	tip, err := x.tip(ctx, w)
	if err != nil {
		return err
	}
	// First, since an uncommitted .gitignore is about to go.
	ignored, err := w.IgnoredAmong(ctx, written)
	if err != nil {
		return err
	}
	left, err := x.Bench.changed(ctx, w, tip)
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(left.unlisted, ignored) {
		carry := os.Rename
		if slices.Contains(left.submodules, name) {
			// The invariants' commands may need it.
			carry = func(from, to string) error { return os.CopyFS(to, os.DirFS(from)) }
		}
		if err := setAside(w, filepath.Join(x.Bench.Dir, name), folder, carry); err != nil {
			return err
		}
	}
	var tracked []string
	for _, change := range left.others {
		if change.OldMode != noFile && !change.IsSubmodule() {
			tracked = append(tracked, change.Name)
		}
	}
	return w.Extract(ctx, tip, tracked, w.Top())
}

// setAside never replaces a file that is there from an earlier time.
func setAside(w git.Writer, abs, folder string, carry func(from, to string) error) error {
	// A link may have taken the place of a folder above it, and what lies behind that is not the worktree's.
	if dir, _ := filepath.EvalSymlinks(filepath.Dir(abs)); dir != filepath.Dir(abs) || !exists(abs) {
		return nil
	}
	name, err := filepath.Rel(w.Top(), abs)
	if err != nil {
		return err
	}
	target := filepath.Join(folder, name)
	for number := 2; exists(target); number++ {
		target = filepath.Join(folder, name) + "~" + strconv.Itoa(number)
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	return carry(abs, target)
}

func exists(abs string) bool {
	_, err := os.Lstat(abs)
	return err == nil
}
