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
)

// Top is the real path of the repository's working folder.
func (r *Repository) Top() string { return r.top }

// Prefix is the project as git names it, which is "." at the top.
func (r *Repository) Prefix() string {
	prefix, _ := r.fromTop(".")
	return prefix
}

// HasFilters reports whether trust makes a difference to a snapshot or a checkout.
func (r *Repository) HasFilters() bool { return len(r.config.filters()) > 0 }

// Ignored reports whether the repository ignores the whole project, as one for a home folder's settings would.
func (r *Repository) Ignored(ctx context.Context) bool {
	if r.dir == r.top {
		return false
	}
	p := r.git("--no-literal-pathspecs", "check-ignore", "-z", "--stdin")
	p.input = terminated([]string{"./" + r.Prefix()})
	_, err := patiently(ctx, p)
	return err == nil
}

// CommitOf returns the id of the commit that a revision names, or "" if there is none.
func (r *Repository) CommitOf(ctx context.Context, revision string) (string, error) {
	return r.commitOf(ctx, revision)
}

// TreeOf returns the id of a commit's tree, which for "" is the empty one.
func (r *Repository) TreeOf(ctx context.Context, commit string) (string, error) {
	args := []string{"rev-parse", "--verify", commit + "^{tree}"}
	if commit == "" {
		args = []string{"mktree"}
	}
	id, err := r.read(ctx, args...)
	return strings.TrimSpace(id), err
}

// SetRef points a ref at a commit, or deletes it for "".
func (w Writer) SetRef(ctx context.Context, ref, commit string) error {
	args := []string{"update-ref", ref, commit}
	if commit == "" {
		args = []string{"update-ref", "-d", ref}
	}
	_, err := w.read(ctx, args...)
	return err
}

// CheckBranchIsFree fails if the name is no branch's, or if a working folder other than at has the branch checked out.
func (r *Repository) CheckBranchIsFree(ctx context.Context, branch, at string) error {
	if err := r.checkName(ctx, branch); err != nil {
		return err
	}
	listing, err := r.read(ctx, "worktree", "list", "--porcelain")
	for entry := range strings.SplitSeq(listing, "\n\n") {
		first, rest, _ := strings.Cut(entry+"\n", "\n")
		if folder := filepath.FromSlash(strings.TrimPrefix(first, "worktree ")); folder != at && strings.Contains(rest, "\nbranch refs/heads/"+branch+"\n") {
			return fmt.Errorf("The branch %s is checked out in %s. Switch to another branch there, then try again.", branch, folder)
		}
	}
	return err
}

// AddWorktree makes an empty working folder at a commit, on no branch.
func (w Writer) AddWorktree(ctx context.Context, folder, commit string) error {
	if err := w.refuseFilteredTree(ctx, commit); err != nil {
		return err
	}
	_, err := w.plumb(ctx, "", "worktree", "add", "--quiet", "--detach", "--no-checkout", "--force", "--", folder, commit)
	return err
}

func (w Writer) refuseFilteredTree(ctx context.Context, commit string) error {
	if w.Trusted || len(w.config.filters()) == 0 {
		return nil
	}
	names, err := w.read(ctx, "ls-tree", "-r", "-z", "--name-only", commit)
	if err != nil {
		return err
	}
	return w.refuseFiltered(ctx, records(names))
}

// Fill writes the files of a new working folder, and puts it on a branch unless that is empty. The branch may be unborn.
func (w Writer) Fill(ctx context.Context, branch string) error {
	if _, err := w.plumb(ctx, "", "read-tree", "-u", "--reset", "HEAD"); err != nil || branch == "" {
		return err
	}
	_, err := w.read(ctx, "symbolic-ref", "HEAD", "refs/heads/"+branch)
	return err
}

// ForgetWorktree drops what the repository knows of a working folder that has been deleted. Other worktrees are left alone.
func (w Writer) ForgetWorktree(ctx context.Context, folder string) error {
	_, err := w.read(ctx, "worktree", "remove", "--force", "--force", "--", folder)
	if err != nil && strings.Contains(err.Error(), "is not a working tree") {
		return nil
	}
	return err
}

// MergeText merges three texts. Where they clash it takes theirs if it is told to, and else writes both between markers.
func MergeText(ctx context.Context, base, ours, theirs string, preferTheirs bool) (string, error) {
	dir, err := os.MkdirTemp("", "transom-git-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	for name, text := range map[string]string{"base": base, "project": ours, "worktree": theirs} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	args := []string{"merge-file", "--quiet", "project", "base", "worktree"}
	if preferTheirs {
		args = slices.Insert(args, 1, "--theirs")
	}
	// Up to 127, the exit code counts the clashes.
	if _, err := run(ctx, dir, args...); err != nil {
		if exit, failed := errors.AsType[*exec.ExitError](err); !failed || exit.ExitCode() < 0 || exit.ExitCode() > 127 {
			return "", err
		}
	}
	merged, err := os.ReadFile(filepath.Join(dir, "project"))
	return string(merged), err
}
