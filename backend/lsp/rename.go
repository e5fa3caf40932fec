package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/workspace"
)

var errRenameOvertaken = errors.New("Files changed while the rename was worked out, so nothing was changed. Try again.")

// Renaming is a rename that is worked out, and not yet made.
type Renaming struct {
	// Unsaved are for the editor, and Writes for the disk.
	Unsaved []CodeRewrite
	Writes  []workspace.Replacement
}

// Rename works out how to give the name at a position another, in every file.
func (m *Manager) Rename(ctx context.Context, file workspace.Path, at CodePosition, name string) (Renaming, error) {
	pinned := pins{}
	defer m.release(pinned)
	// What a server has read by itself may be stale, or decoded wrongly. So it is asked until it names only files that it was given.
	for range 4 {
		t, err := m.target(ctx, file)
		if err != nil {
			return Renaming{}, err
		}
		given := m.texts(pinned)
		answer, err := t.ask(ctx, "rename", "renameProvider", object{"position": at.wire(), "newName": name})
		if err != nil {
			return Renaming{}, err
		}
		edits, err := m.readWorkspaceEdit(answer)
		if err != nil {
			return Renaming{}, err
		}
		if m.pinAll(edits, pinned) && maps.Equal(given, m.texts(pinned)) {
			return m.renaming(t.connection, edits, given)
		}
	}
	return Renaming{}, errRenameOvertaken
}

func (m *Manager) texts(pinned pins) map[string]string {
	m.mu.Lock()
	defer m.mu.Unlock()
	texts := map[string]string{}
	for abs, d := range pinned {
		texts[abs] = d.text
	}
	return texts
}

// pinAll reports whether all the files were pinned already.
func (m *Manager) pinAll(edits map[workspace.Path][]CodeEdit, pinned pins) bool {
	for file := range edits {
		m.need(file.Abs)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	before := len(pinned)
	for file := range edits {
		pinned.add(m.open(file))
	}
	return len(pinned) == before
}

func (m *Manager) readWorkspaceEdit(answer gjson.Result) (map[workspace.Path][]CodeEdit, error) {
	byURI := map[string][]CodeEdit{}
	for _, change := range answer.Get("documentChanges").Array() {
		if change.Get("kind").Exists() {
			return nil, errors.New("This rename would also move files, which Transom does not do for a language server. Nothing was changed.")
		}
		uri := change.Get("textDocument.uri").Str
		byURI[uri] = append(byURI[uri], readEdits(change.Get("edits"))...)
	}
	if len(byURI) == 0 {
		for uri, edits := range answer.Get("changes").Map() {
			byURI[uri] = readEdits(edits)
		}
	}
	byFile := map[workspace.Path][]CodeEdit{}
	for uri, edits := range byURI {
		file, err := m.fileAt(uri)
		if err != nil {
			return nil, err
		}
		if file.Outside {
			return nil, fmt.Errorf("This rename would change %s, which is outside the project. Nothing was changed.", file.Name)
		}
		byFile[file] = edits
	}
	if len(byFile) == 0 {
		return nil, errors.New("There is nothing to rename here.")
	}
	return byFile, nil
}

func (m *Manager) renaming(c *connection, edits map[workspace.Path][]CodeEdit, given map[string]string) (renaming Renaming, err error) {
	for _, file := range slices.SortedFunc(maps.Keys(edits), func(a, b workspace.Path) int { return strings.Compare(a.Name, b.Name) }) {
		m.mu.Lock()
		d := *m.documents[file.Abs]
		m.mu.Unlock()
		if d.unsaved && d.openIn != c {
			return Renaming{}, fmt.Errorf("The language server does not know the unsaved text of a file that it would change, so nothing was changed. Save %s first.", file.Name)
		}
		if d.unsaved {
			after, err := applyEdits(given[file.Abs], edits[file])
			if err != nil {
				return Renaming{}, err
			}
			renaming.Unsaved = append(renaming.Unsaved, CodeRewrite{file.Name, given[file.Abs], after})
			continue
		}
		write, before, err := replacement(file, edits[file])
		if err != nil {
			return Renaming{}, err
		}
		if !d.absent && before != given[file.Abs] {
			return Renaming{}, errRenameOvertaken
		}
		renaming.Writes = append(renaming.Writes, write)
	}
	return renaming, nil
}

// replacement keeps the file's encoding and line ends.
func replacement(file workspace.Path, edits []CodeEdit) (write workspace.Replacement, before string, err error) {
	old, err := file.ReadText()
	if err != nil {
		return write, "", err
	}
	converted, err := byteEdits(old.Text, edits)
	if err != nil {
		return write, "", err
	}
	edited, err := old.WithEdits(converted)
	if err != nil {
		return write, "", fmt.Errorf("%s can't take the new name, so nothing was changed: %w", file.Name, err)
	}
	return workspace.Replacement{File: file, Version: workspace.Version(old.Bytes()), Data: edited.Bytes()}, old.Text, file.CheckWritable()
}
