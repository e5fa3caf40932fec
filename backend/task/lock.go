package task

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"transom/backend/workspace"
)

// ErrBusy says that another run has the task.
var ErrBusy = errors.New("the task is being carried out")

// Place is what Transom keeps for a task outside the project.
type Place string

// PlaceOf takes Transom's home, the project's real path and a valid id.
func PlaceOf(home, project, id string) Place {
	return Place(filepath.Join(home, "tasks", workspace.Version([]byte(project))[:12], id))
}

// Leftovers is the folder for the changed files that no step listed.
func (p Place) Leftovers() string { return filepath.Join(string(p), "leftovers") }

// HasLeftovers reports whether any were put there.
func (p Place) HasLeftovers() bool { return exists(p.Leftovers()) }

func (p Place) lockFile() string { return filepath.Join(string(p), "lock") }

// Lock makes the caller the task's only executor. The system drops the lock when the process dies.
func (p Place) Lock() (unlock func(), err error) {
	if err := os.MkdirAll(string(p), 0o700); err != nil {
		return nil, err
	}
	// It outwaits IsLocked, which takes the lock for an instant.
	ctx, cancel := context.WithTimeout(context.Background(), 250*time.Millisecond)
	defer cancel()
	lock := flock.New(p.lockFile())
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		if ctx.Err() != nil {
			return nil, ErrBusy
		}
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

// IsLocked reports whether any process has the task.
func (p Place) IsLocked() bool {
	probe := flock.New(p.lockFile(), flock.SetFlag(os.O_RDONLY))
	defer probe.Close()
	free, err := probe.TryRLock()
	return !free && err == nil
}
