// Package worktree gives agents copies of a project to work in, and brings their work back.
package worktree

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"transom/backend/git"
	"transom/backend/workspace"
)

const lockRetry = 20 * time.Millisecond

var (
	// ErrUnavailable says that the project is in no repository, so that it can have no worktrees.
	ErrUnavailable = errors.New("Worktrees need git and a repository that holds this folder. Run `git init` to make one.")
	// ErrMissing says that there is no worktree of a name.
	ErrMissing = errors.New("`transom worktree list` shows those that there are.")

	validName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,79}$`)
)

// Shelf holds the worktrees of one project: for each a folder, and beside it NAME.json.
type Shelf struct {
	// Home is Transom's data and Project the user's folder. Both are real paths.
	Home, Project string
	// Trusted reports whether git's filters may run.
	Trusted func() bool
}

// Folder is where the worktrees lie.
func (s Shelf) Folder() string {
	return filepath.Join(s.Home, "worktrees", workspace.Version([]byte(s.Project))[:12])
}

// NameOf returns the worktree in which a real path lies or lay, or "".
func (s Shelf) NameOf(abs string) string {
	rest, within := strings.CutPrefix(abs, s.Folder()+string(filepath.Separator))
	if name, _, _ := strings.Cut(rest, string(filepath.Separator)); within && validName.MatchString(name) {
		return name
	}
	return ""
}

// Check fails with ErrUnavailable where there can be no worktrees.
func (s Shelf) Check(ctx context.Context) error {
	repository, err := git.Open(ctx, s.Project)
	if errors.Is(err, git.ErrNoRepository) || errors.Is(err, git.ErrNoGit) || err == nil && repository.Ignored(ctx) {
		return ErrUnavailable
	}
	return err
}

// Find returns a worktree as it was last recorded.
func (s Shelf) Find(name string) (*Tree, error) {
	t := &Tree{shelf: s}
	data, err := []byte(nil), fs.ErrNotExist
	if validName.MatchString(name) {
		data, err = os.ReadFile(s.file(name + ".json"))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("There is no worktree named %q. %w", name, ErrMissing)
	}
	if err == nil {
		err = json.Unmarshal(data, &t.Record)
	}
	if err == nil && (t.Name != name || !filepath.IsLocal(t.Prefix)) {
		err = errors.New("it describes another folder")
	}
	if err != nil {
		return nil, fmt.Errorf("%s can't be read: %w. The files in %s are left alone.", s.file(name+".json"), err, s.file(name))
	}
	return t, nil
}

// List returns the worktrees, oldest first, and what is wrong with those that it leaves out.
func (s Shelf) List() (trees []*Tree, faults error) {
	entries, _ := os.ReadDir(s.Folder())
	for _, entry := range entries {
		name, isRecord := strings.CutSuffix(entry.Name(), ".json")
		if !isRecord {
			continue
		}
		if t, err := s.Find(name); err == nil {
			trees = append(trees, t)
		} else if !errors.Is(err, ErrMissing) {
			faults = errors.Join(faults, err)
		}
	}
	slices.SortFunc(trees, func(a, b *Tree) int { return a.Created.Compare(b.Created) })
	return trees, faults
}

func (s Shelf) file(name string) string { return filepath.Join(s.Folder(), name) }

// lockFile is never deleted, since two processes could then lock different files of one name.
func (s Shelf) lockFile(name string) (*flock.Flock, error) {
	return flock.New(s.file(filepath.Join(".locks", name))), os.MkdirAll(s.file(".locks"), 0o700)
}

// exclusively runs work while no other process or goroutine holds the named lock.
func (s Shelf) exclusively(ctx context.Context, name string, work func() error) error {
	lock, err := s.lockFile(name)
	if err != nil {
		return err
	}
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return err
	}
	return work()
}

func (s Shelf) writer(ctx context.Context, dir string) (git.Writer, error) {
	repository, err := git.Open(ctx, dir)
	return git.Writer{Repository: repository, Trusted: err == nil && repository.HasFilters() && s.Trusted != nil && s.Trusted()}, err
}
