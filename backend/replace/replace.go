// Package replace applies the user's replacements to files, and takes them back.
package replace

import (
	"errors"
	"io/fs"
	"slices"
	"sync"

	"transom/backend/workspace"
)

// The latest replacement can always be undone, and those before it while they are within both limits.
const (
	keptReplacements = 20
	keptBytes        = 128 << 20
)

// HitEdit puts Text in place of a stretch of a file's text, counted in UTF-16 units.
type HitEdit struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	Text string `json:"text"`
}

// FileHitEdits are edits, in order, to the text that a search saw at Version.
type FileHitEdits struct {
	Path    string    `json:"path"`
	Version string    `json:"version"`
	Edits   []HitEdit `json:"edits"`
}

// UnreplacedFile was left as it is. Cause is empty if that is because it has changed meanwhile.
type UnreplacedFile struct {
	Path  string `json:"path"`
	Cause string `json:"cause"`
}

// ReplaceOutcome names the files that were not written. ID is for Undo.
type ReplaceOutcome struct {
	ID      int              `json:"id"`
	Skipped []UnreplacedFile `json:"skipped"`
}

// Replacer is safe for concurrent use.
type Replacer struct {
	Workspace *workspace.Workspace
	// Announce runs the writes to some paths.
	Announce func(paths []string, write func() error) error

	mu     sync.Mutex
	lastID int
	kept   []replacement
}

type replacement struct {
	id, size int
	files    []original
}

type original struct {
	path    string
	data    []byte
	version string // of what took its place
}

// Apply edits each file by itself, so one that can't be written does not stop the others. Only the edited bytes change.
func (r *Replacer) Apply(files []FileHitEdits) (ReplaceOutcome, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastID++
	done := replacement{id: r.lastID}
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	skipped, err := r.each(paths, func(i int, target workspace.Path) error {
		old, edited, err := edit(target, files[i])
		if err == nil {
			err = r.Workspace.Replace(target, workspace.Version(old), edited)
		}
		if err == nil {
			done.files, done.size = append(done.files, original{paths[i], old, workspace.Version(edited)}), done.size+len(old)
		}
		return err
	})
	r.keep(done)
	return ReplaceOutcome{done.id, skipped}, err
}

// Undo restores the bytes of the files that are still as a replacement left them.
func (r *Replacer) Undo(id int) (ReplaceOutcome, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	at := slices.IndexFunc(r.kept, func(kept replacement) bool { return kept.id == id })
	if at < 0 {
		return ReplaceOutcome{}, errors.New("This replacement is too old to be undone.")
	}
	files := r.kept[at].files
	r.kept = slices.Delete(r.kept, at, at+1)
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.path
	}
	skipped, err := r.each(paths, func(i int, target workspace.Path) error {
		return r.Workspace.Replace(target, files[i].version, files[i].data)
	})
	return ReplaceOutcome{id, skipped}, err
}

func (r *Replacer) each(paths []string, write func(int, workspace.Path) error) ([]UnreplacedFile, error) {
	skipped := []UnreplacedFile{}
	err := r.Announce(paths, func() error {
		for i, path := range paths {
			target, err := r.Workspace.Named(path)
			if err == nil && r.Workspace.IsUnsaved(target) {
				err = workspace.ErrChangedOnDisk
			}
			if err == nil {
				err = write(i, target)
			}
			if errors.Is(err, workspace.ErrChangedOnDisk) || errors.Is(err, fs.ErrNotExist) {
				skipped = append(skipped, UnreplacedFile{Path: path})
			} else if err != nil {
				skipped = append(skipped, UnreplacedFile{path, err.Error()})
			}
		}
		return nil
	})
	return skipped, err
}

func (r *Replacer) keep(done replacement) {
	r.kept = append(r.kept, done)
	size := 0
	for i, kept := range slices.Backward(r.kept) {
		if size += kept.size; kept.id != done.id && (size > keptBytes || len(r.kept)-i > keptReplacements) {
			r.kept = slices.Delete(r.kept, 0, i+1)
			return
		}
	}
}
