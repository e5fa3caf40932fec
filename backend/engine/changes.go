package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"transom/backend/diff"
	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/textfile"
)

// Change is how a file that the session wrote differs now from before the session.
type Change struct {
	event.Diff
	Deleted bool `json:"deleted,omitempty"`
}

// Comparison is a changed file's text before the session and now.
type Comparison struct {
	Path   string `json:"path"`
	Before string `json:"before"`
	After  string `json:"after"`

	existed, exists bool
}

// Changes lists the files that the session's file tools wrote and that still differ, in the order first written.
func (e *Engine) Changes(id string) ([]Change, error) {
	edits, err := e.firstEdits(id)
	if err != nil {
		return nil, err
	}
	changes := []Change{}
	for _, edit := range edits {
		compared, err := e.compare(edit)
		if err != nil {
			// It has become binary or huge. It is listed all the same, and Comparison gives the reason.
			changes = append(changes, Change{Diff: event.Diff{Path: edit.Path}})
			continue
		}
		if compared.Before == compared.After && compared.existed == compared.exists {
			continue
		}
		change := Change{Diff: diff.Between(edit.Path, compared.Before, compared.After), Deleted: !compared.exists}
		change.Created = !compared.existed
		changes = append(changes, change)
	}
	return changes, nil
}

// Comparison returns both sides of one change.
func (e *Engine) Comparison(id, path string) (Comparison, error) {
	edits, err := e.firstEdits(id)
	if err != nil {
		return Comparison{}, err
	}
	found := slices.IndexFunc(edits, func(edit event.EditStarted) bool { return edit.Path == path })
	if found < 0 {
		return Comparison{}, fmt.Errorf("This session has not written %s. Open it from the explorer instead.", path)
	}
	return e.compare(edits[found])
}

func (e *Engine) firstEdits(id string) (edits []event.EditStarted, err error) {
	here, err := e.options.Store.Sessions(e.options.Workspace.Root())
	if err != nil {
		return nil, err
	}
	events, err := e.options.Store.EventsOfType(id, event.EditStarted{}.Type())
	listed := map[string]bool{}
	for _, stored := range events {
		// A fork may share the past of a session in another folder.
		if edit, ok := stored.Data.(event.EditStarted); ok && !listed[edit.Path] && slices.ContainsFunc(here, func(s store.SessionInfo) bool { return s.ID == stored.Session }) {
			listed[edit.Path] = true
			edits = append(edits, edit)
		}
	}
	return edits, err
}

func (e *Engine) compare(edit event.EditStarted) (Comparison, error) {
	compared := Comparison{Path: edit.Path, existed: edit.Before != ""}
	if compared.existed {
		data, err := e.options.Store.Blob(edit.Before)
		if err != nil {
			return compared, err
		}
		before, err := textfile.Decode(data)
		if err != nil {
			return compared, fmt.Errorf("%s can't be compared: before this session it was %w.", edit.Path, err)
		}
		compared.Before = before.Text
	}
	now, err := e.options.Workspace.ReadDocument(edit.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return compared, nil
	}
	compared.After, compared.exists = now.Text, true
	return compared, err
}
