// Package checkpoint finds out what each step did to the files, and keeps what it takes to undo that.
package checkpoint

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"unicode/utf8"

	"transom/backend/event"
)

// listedFiles is how many files of a change set its event names.
const listedFiles = 20

// Kind is what stands at a path.
type Kind string

// The kinds of entry.
const (
	Absent Kind = ""
	File   Kind = "file"
	Link   Kind = "link"
	Folder Kind = "folder"
)

// State is a path at one moment. Blob names a file's bytes or a link's target by
// their SHA-256, and Mode has the permission bits of a file or a folder.
type State struct {
	Kind Kind        `json:"kind,omitempty"`
	Blob string      `json:"blob,omitempty"`
	Mode fs.FileMode `json:"mode,omitempty"`
}

// Change is one path before and after a step. Path is relative to the project with forward slashes, or else absolute.
type Change struct {
	Path      string `json:"path"`
	Before    State  `json:"before"`
	After     State  `json:"after"`
	Uncertain bool   `json:"uncertain,omitempty"`
}

// Kind says what happened to the path.
func (c Change) Kind() event.ChangeKind {
	switch {
	case c.Before.Kind == Absent:
		return event.Created
	case c.After.Kind == Absent:
		return event.Deleted
	}
	return event.Modified
}

// Blobs keeps content by its SHA-256.
type Blobs interface {
	PutBlob(content []byte) (hash string, err error)
	Blob(hash string) ([]byte, error)
}

// storedChange also has the bytes of a name that is not UTF-8, which JSON text would change.
type storedChange struct {
	Change
	RawPath []byte `json:"rawPath,omitempty"`
}

// Save stores changes, whose contents are in blobs already. Folders are counted and listed only if nothing else changed.
func Save(blobs Blobs, changes []Change) (set event.ChangeSet, err error) {
	if len(changes) == 0 {
		return set, nil
	}
	stored := make([]storedChange, len(changes))
	var files []Change
	for i, change := range changes {
		if stored[i].Change = change; !utf8.ValidString(change.Path) {
			stored[i].RawPath = []byte(change.Path)
		}
		if change.TouchesFile() {
			files = append(files, change)
		}
	}
	if len(files) == 0 {
		files = changes
	}
	set.Count = len(files)
	for _, change := range files[:min(len(files), listedFiles)] {
		set.Files = append(set.Files, event.ChangedFile{Path: change.Path, Kind: change.Kind(), Uncertain: change.Uncertain})
	}
	manifest, err := json.Marshal(stored)
	if err == nil {
		set.Manifest, err = blobs.PutBlob(manifest)
	}
	return set, err
}

// TouchesFile reports whether the path was or became a file or a link.
func (c Change) TouchesFile() bool {
	return c.Before.Blob != "" || c.After.Blob != ""
}

// Load returns the changes that Save stored.
func Load(blobs Blobs, set event.ChangeSet) ([]Change, error) {
	if set.Manifest == "" {
		return nil, nil
	}
	var stored []storedChange
	manifest, err := blobs.Blob(set.Manifest)
	if err == nil {
		err = json.Unmarshal(manifest, &stored)
	}
	if err != nil {
		return nil, fmt.Errorf("read a checkpoint: %w", err)
	}
	changes := make([]Change, len(stored))
	for i, change := range stored {
		if changes[i] = change.Change; change.RawPath != nil {
			changes[i].Path = string(change.RawPath)
		}
	}
	return changes, nil
}
