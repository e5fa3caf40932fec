// Package unsaved keeps copies of the editor's unsaved text, so that it outlives the process.
package unsaved

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"transom/backend/textfile"
	"transom/backend/workspace"
)

// UnsavedCopy is a file's text in the editor. Version and Stored describe the file
// that was edited, ReadAs is the encoding chosen to read it, and Wanted the form chosen to save it.
type UnsavedCopy struct {
	Path    string        `json:"path"`
	Text    string        `json:"text"`
	Version string        `json:"version"`
	ReadAs  string        `json:"readAs"`
	Stored  textfile.Form `json:"stored"`
	Wanted  textfile.Form `json:"wanted"`
}

// Copies is the folder with one project's copies.
type Copies struct{ dir string }

// Of returns a project's copies under Transom's home.
func Of(home, project string) Copies {
	return Copies{filepath.Join(home, "unsaved", workspace.Version([]byte(project)))}
}

func (c Copies) fileOf(path string) string {
	return filepath.Join(c.dir, workspace.Version([]byte(path))+".json")
}

// Keep replaces a file's copy atomically.
func (c Copies) Keep(kept UnsavedCopy) error {
	data, err := json.Marshal(kept)
	if err == nil {
		err = os.MkdirAll(c.dir, 0o700)
	}
	if err == nil {
		err = workspace.WriteAtomic(c.fileOf(kept.Path), data, 0o600)
	}
	if err != nil {
		return fmt.Errorf("No copy of the unsaved text of %s could be kept (%w). Save the file to be safe.", kept.Path, err)
	}
	return nil
}

// Drop removes a file's copy, if it has one.
func (c Copies) Drop(path string) error {
	if err := os.Remove(c.fileOf(path)); !workspace.IsMissing(err) {
		return err
	}
	return nil
}

// List returns the copies that can be read, also when it fails for others. A damaged one is set aside.
func (c Copies) List() ([]UnsavedCopy, error) {
	copies := []UnsavedCopy{}
	entries, problem := os.ReadDir(c.dir)
	if workspace.IsMissing(problem) {
		return copies, nil
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		if kept, err := read(filepath.Join(c.dir, entry.Name())); err == nil {
			copies = append(copies, kept)
		} else if !errors.Is(err, fs.ErrNotExist) {
			problem = errors.Join(problem, err)
		}
	}
	return copies, problem
}

func read(file string) (kept UnsavedCopy, err error) {
	data, err := os.ReadFile(file)
	if err != nil || json.Unmarshal(data, &kept) == nil && kept.Path != "" {
		return kept, err
	}
	aside := file + ".damaged"
	if err := os.Rename(file, aside); err != nil {
		return kept, err
	}
	return kept, fmt.Errorf("A copy of unsaved text is damaged. What is left of it is in %s.", aside)
}
