// Package workspace is a project's folder on disk: its paths, listings,
// documents, safe writes and changes.
package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
)

// Workspace is an open project. It is safe for concurrent use.
type Workspace struct {
	root string
	// original is set for a copy, whose files are edited in the original's window.
	original *Workspace

	// writing makes the check of a version and the write one step, within this process.
	writing sync.Mutex

	mu      sync.Mutex
	unsaved []string

	// unusual has the last textfile.File read for the editor at each path whose
	// form is not the default, so that it keeps its form if it is deleted and saved again.
	unusual sync.Map
}

// Open opens the project in dir.
func Open(dir string) (*Workspace, error) {
	current := ""
	if !filepath.IsAbs(dir) {
		var err error
		if current, err = os.Getwd(); err != nil {
			return nil, fmt.Errorf("the current folder cannot be found (%w); give the project's full path", err)
		}
	}
	root, err := realPath(current, dir)
	if err != nil {
		return nil, err
	}
	if err := checkListable(Path{Abs: root, Name: root}); err != nil {
		return nil, fmt.Errorf("%w; choose another folder", err)
	}
	return &Workspace{root: root}, nil
}

// CopyAt is a copy of the project, such as a worktree, at a real path that may not exist any more.
func (w *Workspace) CopyAt(root string) *Workspace { return &Workspace{root: root, original: w} }

// Original is nil unless the workspace is a copy.
func (w *Workspace) Original() *Workspace { return w.original }

// Counterpart returns the path that in a copy stands for a real path of the original.
func (w *Workspace) Counterpart(abs string) (_ string, found bool) {
	if w.original == nil || !Within(w.original.root, abs) {
		return "", false
	}
	return filepath.Join(w.root, abs[len(w.original.root):]), true
}

func checkListable(dir Path) error {
	if err := dir.CheckFolder(); err != nil {
		return err
	}
	folder, err := os.Open(dir.Abs)
	if err != nil {
		return dir.Explain(err)
	}
	defer folder.Close()
	if _, err := folder.ReadDir(1); err != nil && !errors.Is(err, io.EOF) {
		return dir.Explain(err)
	}
	return nil
}

// Root returns the project's real, absolute path.
func (w *Workspace) Root() string { return w.root }

// SetUnsaved replaces the list of files that have unsaved changes in the editor.
func (w *Workspace) SetUnsaved(paths []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.unsaved = slices.Clone(paths)
}

// IsUnsaved reports whether the editor holds unsaved changes to the file, under any of its names.
func (w *Workspace) IsUnsaved(file Path) bool {
	if w.original != nil {
		return w.original.IsUnsaved(w.original.PathOf(file.Abs))
	}
	w.mu.Lock()
	unsaved := w.unsaved
	w.mu.Unlock()
	return slices.ContainsFunc(unsaved, func(name string) bool {
		other, err := w.Named(name)
		return err == nil && (other == file || sameFile(other.Abs, file.Abs))
	})
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// explained is an error in plain words that errors.Is still sees through.
type explained struct {
	message string
	cause   error
}

func (e explained) Error() string { return e.message }
func (e explained) Unwrap() error { return e.cause }

// Explain words an error from the file system, in terms of the path's name.
func (p Path) Explain(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return explained{p.Name + " does not exist", err}
	case errors.Is(err, fs.ErrPermission):
		return explained{"permission to use " + p.Name + " is denied", err}
	case errors.Is(err, syscall.ENOTDIR):
		return explained{p.Name + " cannot exist, because a part of its path is a file and not a folder", err}
	}
	if errno, found := errors.AsType[syscall.Errno](err); found {
		err = errno
	}
	return fmt.Errorf("%s: %w", p.Name, err)
}
