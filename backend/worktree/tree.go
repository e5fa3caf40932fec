package worktree

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"transom/backend/checkpoint"
	"transom/backend/git"
	"transom/backend/workspace"
)

// WorktreePurpose says who works in a worktree.
type WorktreePurpose string

// The purposes.
const (
	ForWorker  WorktreePurpose = "worker"
	ForContest WorktreePurpose = "contest"
	ForTask    WorktreePurpose = "task"
	ForSession WorktreePurpose = "session"
)

// Record is what is stored about a worktree.
type Record struct {
	Name    string          `json:"name"`
	Title   string          `json:"title"`
	Purpose WorktreePurpose `json:"purpose"`
	// Session is the one that it was made for: a worker's parent, or the session that works in it.
	Session string `json:"session"`
	// Sequel is the session in the project's folder that a session's worktree was merged into.
	Sequel string `json:"sequel,omitempty"`
	// Branch is empty if it began from a snapshot.
	Branch string `json:"branch,omitempty"`
	// Start is the commit that was checked out.
	Start string `json:"start"`
	// Prefix is the project's place in the repository.
	Prefix string `json:"prefix"`
	// Created is when it became ready.
	Created time.Time `json:"created"`
	// Ready is set once it is filled and set up. Until then it holds nobody's work.
	Ready bool `json:"ready"`
	// Furnished are the paths, from the project, that the set-up command changed and git does not ignore.
	Furnished []string `json:"furnished,omitempty"`
}

// Tree is a worktree. Its work is whatever differs from its base: a commit that holds
// the files as they were after set-up, and each merged file as it was merged.
type Tree struct {
	Record
	shelf Shelf
}

// Top is the folder that git checked out.
func (t *Tree) Top() string { return t.shelf.file(t.Name) }

// Dir stands for the project's folder.
func (t *Tree) Dir() string { return filepath.Join(t.Top(), t.Prefix) }

// Exists reports whether the folder is still there.
func (t *Tree) Exists() bool {
	_, err := os.Lstat(filepath.Join(t.Top(), ".git"))
	return err == nil
}

// ref keeps a commit of the worktree's from git's garbage collection.
func (t *Tree) ref(name string) string {
	return "refs/transom/" + filepath.Base(t.shelf.Folder()) + "/" + t.Name + "/" + name
}

// Save stores the record.
func (t *Tree) Save() error {
	data, err := json.MarshalIndent(t.Record, "", "  ")
	if err != nil {
		return err
	}
	return workspace.WriteAtomic(t.Top()+".json", data, 0o600)
}

// writer works on the whole checkout. It never falls back on a repository that happens to hold Transom's data.
func (t *Tree) writer(ctx context.Context) (git.Writer, error) {
	if !t.Exists() {
		return git.Writer{}, fmt.Errorf("%s is no longer a git worktree. `transom worktree remove %s --force` deletes what is left of it.", t.Top(), t.Name)
	}
	return t.shelf.writer(ctx, t.Top())
}

// Use keeps a worktree from being removed, also by other processes, until done is called.
func (s Shelf) Use(ctx context.Context, name string) (done func(), err error) {
	lock, err := s.lockFile(name + ".use")
	if err == nil {
		_, err = lock.TryRLockContext(ctx, lockRetry)
	}
	return func() { _ = lock.Close() }, err
}

// ErrInUse says that an agent works in a worktree.
var ErrInUse = errors.New("An agent is working in this worktree. Stop it, or wait for it, and then try again.")

// unused runs work while nobody uses the worktree.
func (t *Tree) unused(work func() error) error {
	lock, err := t.shelf.lockFile(t.Name + ".use")
	if err != nil {
		return err
	}
	defer lock.Close()
	// InUse takes the lock for an instant.
	const tries, pause = 4, 5 * time.Millisecond
	for range tries {
		if locked, err := lock.TryLock(); err != nil {
			return err
		} else if locked {
			return work()
		}
		time.Sleep(pause)
	}
	return ErrInUse
}

// InUse reports whether any process uses the worktree just now.
func (t *Tree) InUse() bool { return errors.Is(t.unused(func() error { return nil }), ErrInUse) }

// Remove deletes the worktree with whatever work it holds. Its branch stays.
func (t *Tree) Remove(ctx context.Context) error {
	return t.unused(func() error { return t.remove(ctx) })
}

// RemoveIfClean deletes the worktree unless that would lose something.
func (t *Tree) RemoveIfClean(ctx context.Context) (removed bool, err error) {
	err = t.unused(func() error {
		// It may have become ready, or been made anew, since it was read.
		if now, err := t.shelf.Find(t.Name); err != nil || now.Ready != t.Ready || !now.Created.Equal(t.Created) {
			return err
		}
		if removed, err = t.IsClean(ctx); !removed {
			return err
		}
		return t.remove(ctx)
	})
	return removed && err == nil, err
}

// remove can't be stopped, and leaves no half of a worktree that could pass for deleted files.
func (t *Tree) remove(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	t.Ready = false
	if err := cmp.Or(t.Save(), removeAll(t.Top())); err != nil {
		return fmt.Errorf("The worktree %s could not be deleted: %w.", t.Name, err)
	}
	checkpoint.DropBaseline(t.shelf.Home, t.Dir())
	project, err := t.shelf.writer(ctx, t.shelf.Project)
	if err == nil {
		err = t.shelf.exclusively(ctx, ".git", func() error {
			return cmp.Or(project.ForgetWorktree(ctx, t.Top()), project.SetRef(ctx, t.ref("base"), ""), project.SetRef(ctx, t.ref("work"), ""))
		})
	}
	if err != nil && !errors.Is(err, git.ErrNoRepository) {
		return err
	}
	return os.Remove(t.Top() + ".json")
}

// removeAll also deletes the read-only folders that package managers leave.
func removeAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
