package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Replacement is one file's part in ReplaceAll.
type Replacement struct {
	File Path
	// Version is what CheckVersion must find.
	Version string
	Data    []byte
	Remove  bool
	// Mode, unless it is 0, is given to the file.
	Mode fs.FileMode
}

// ReplaceAll writes and removes files. If one fails, it takes back the others.
func (w *Workspace) ReplaceAll(replacements []Replacement) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	for _, r := range replacements {
		if err := r.File.CheckVersion(r.Version); err != nil {
			return err
		}
	}
	var b batch
	// Removals come last, so that a crash leaves a moved file under one of its names.
	for _, removing := range []bool{false, true} {
		for _, r := range replacements {
			if r.Remove != removing {
				continue
			}
			if err := b.apply(r); err != nil {
				return b.takeBack(r.File.Explain(err))
			}
		}
	}
	for _, name := range b.setAside {
		_ = os.Remove(name) // it is hidden, and the rename showed that its folder can be changed
	}
	return nil
}

type batch struct {
	undo     []func() error
	setAside []string
}

func (b *batch) apply(r Replacement) error {
	abs := r.File.Abs
	if r.Remove {
		aside := filepath.Join(filepath.Dir(abs), tempPrefix+rand.Text()+tempSuffix)
		if err := os.Rename(abs, aside); err != nil {
			return err
		}
		b.undo, b.setAside = append(b.undo, func() error { return os.Rename(aside, abs) }), append(b.setAside, aside)
		return nil
	}
	undo, err := b.prepareUndo(r)
	if err != nil {
		return err
	}
	mode := r.Mode.Perm()
	if r.Mode == 0 {
		mode = 0o666
	}
	if err := WriteAtomic(abs, r.Data, mode); err != nil {
		return err
	}
	if b.undo = append(b.undo, undo); r.Mode != 0 {
		_ = os.Chmod(abs, r.Mode&keptModes) // some file systems have no modes
	}
	return nil
}

// prepareUndo returns what takes a write back. The folders that it will make are noted at once, since a failed write leaves them.
func (b *batch) prepareUndo(r Replacement) (func() error, error) {
	abs := r.File.Abs
	if r.Version != "" {
		info, err := os.Stat(abs)
		if err != nil {
			return nil, err
		}
		old, err := r.File.Read()
		return func() error {
			defer func() { _ = os.Chmod(abs, info.Mode()&keptModes) }()
			return WriteAtomic(abs, old, info.Mode().Perm())
		}, err
	}
	at := len(b.undo)
	for dir := filepath.Dir(abs); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		b.undo = slices.Insert(b.undo, at, func() error {
			_ = os.Remove(dir)
			return nil
		})
	}
	return func() error { return os.Remove(abs) }, nil
}

func (b *batch) takeBack(cause error) error {
	var failures error
	for _, undo := range slices.Backward(b.undo) {
		failures = errors.Join(failures, undo())
	}
	if failures != nil {
		return fmt.Errorf("the write failed (%w), and not all files before it could be restored: %w", cause, failures)
	}
	return fmt.Errorf("the write failed and changed nothing: %w", cause)
}
