package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// CheckMessage says why git would refuse a commit message.
func CheckMessage(message string) error {
	switch {
	case strings.TrimSpace(message) == "":
		return errors.New("The commit message is empty. Say what the change does.")
	case strings.ContainsRune(message, 0):
		return errors.New("The commit message holds a NUL character, which git does not store. Remove it.")
	}
	return nil
}

// Commit commits what is staged.
func (w Writer) Commit(ctx context.Context, message string) (outcome GitOutcome, err error) {
	if err := CheckMessage(message); err != nil {
		return outcome, err
	}
	before, err := w.treeOf(ctx, "HEAD")
	if err != nil {
		return outcome, err
	}
	_, err = patiently(ctx, w.git("diff-index", "--cached", "--quiet", "--ita-invisible-in-index", "--ignore-submodules=none", before, "--"))
	if err == nil && firstLine(filepath.Join(w.gitDir, "MERGE_HEAD")) == "" {
		return outcome, errors.New("There is nothing to commit: what is staged is the same as the last commit.")
	}
	if err != nil && !saidNo(err) {
		return outcome, err
	}
	outcome.Output, err = w.write(ctx, message, "commit", "--quiet", "--cleanup=whitespace", "--file=-")
	// A commit that is stopped in its post-commit hook has been made.
	ctx = context.WithoutCancel(ctx)
	after, unread := w.commitOf(ctx, "HEAD")
	if after == "" || after == before || err != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, errEndless) {
		return outcome, cmp.Or(err, unread, errors.New("Git made no commit."))
	}
	outcome.Commit = after[:shortCommit]
	outcome.Note = w.skipped(ctx, w.config.isOn("commit.gpgsign"), "pre-commit", "prepare-commit-msg", "commit-msg", "post-commit")
	return outcome, nil
}

// CommitOnly commits the named files as they are now. Whatever else is staged stays so, and a failure leaves the index as it was.
func (w Writer) CommitOnly(ctx context.Context, message string, paths []string) (outcome GitOutcome, err error) {
	// As `git commit -a` does, it works on the lock file, which becomes the index only in the end.
	index := filepath.Join(w.gitDir, "index")
	w.index = index + ".lock"
	lock, err := os.OpenFile(w.index, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return outcome, errLocked
	}
	if err != nil {
		return outcome, fmt.Errorf("The repository can't be written: %w", err)
	}
	defer func() {
		if err != nil {
			_ = os.Remove(w.index)
		}
	}()
	if err := cmp.Or(lock.Close(), w.copyIndex(ctx, index)); err != nil {
		return outcome, err
	}
	others, err := w.stageOnly(ctx, paths)
	if err != nil {
		return outcome, err
	}
	if outcome, err = w.Commit(ctx, message); err != nil {
		return outcome, err
	}
	if err = w.setEntries(context.WithoutCancel(ctx), asStaged(others)); err == nil {
		err = os.Rename(w.index, index)
	}
	if err != nil {
		return outcome, fmt.Errorf("Commit %s was made, but the index still has its files as they were; stage them to mend that. %w", outcome.Commit, err)
	}
	return outcome, nil
}

func (w Writer) copyIndex(ctx context.Context, index string) error {
	info, err := os.Stat(index)
	if errors.Is(err, fs.ErrNotExist) {
		_, err = patiently(ctx, w.git("read-tree", "--empty"))
		return err
	}
	if err != nil {
		return err
	}
	content, err := os.ReadFile(index)
	if err != nil {
		return err
	}
	// By the index's own time, git knows which files may have changed within a tick of the clock.
	return cmp.Or(os.WriteFile(w.index, content, 0o666), os.Chtimes(w.index, time.Time{}, info.ModTime()))
}

// stageOnly leaves just the named files staged, and returns what it unstaged.
func (w Writer) stageOnly(ctx context.Context, paths []string) (others []GitChange, err error) {
	state, err := w.State(ctx)
	if err != nil {
		return nil, err
	}
	named := setOf(paths)
	isNamed := func(change GitChange) bool { return named[change.Path] }
	if unresolved := slices.DeleteFunc(slices.Clone(state.Conflicted), isNamed); len(unresolved) > 0 {
		return nil, fmt.Errorf("%s is in conflict. Resolve all conflicts, and name those files too.", unresolved[0].Path)
	}
	others = slices.DeleteFunc(withoutRenames(state.Staged), isNamed)
	if len(others) > 0 && state.Operation != "" && state.Operation != "bisect" {
		return nil, fmt.Errorf("A %s is in progress, and its commit must hold all that is staged, such as %s. Name those files too.", state.Operation, others[0].Path)
	}
	if err := w.setEntries(ctx, asCommitted(others)); err != nil {
		return nil, err
	}
	changes := slices.DeleteFunc(slices.Concat(withoutRenames(state.Unstaged), state.Conflicted), func(change GitChange) bool { return !isNamed(change) })
	return others, w.stage(ctx, changes)
}
