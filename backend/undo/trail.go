package undo

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/workspace"
)

const cutShortNotice = "The user undid or restored some of your changes to these files. Read a file again before you rely on it:"

// trail is a file that names each write of a rewind or an undo before it is made, and is deleted once the log has them all.
// One that is left shows what a killed process did.
type trail struct{ *os.File }

// purpose is a trail's first line. It has one of the two events, which would follow the event After.
type purpose struct {
	After    int64
	Rewound  *event.Rewound         `json:",omitempty"`
	Reviewed *event.ChangesReviewed `json:",omitempty"`
}

// footstep is each further line.
type footstep struct {
	Path     []byte
	From, To checkpoint.State
}

const trailFolder = "undoing"

func (o Options) trailFile(session string) string {
	return filepath.Join(o.Store.Home(), trailFolder, session)
}

// Pending returns the JSON of the trails of all sessions. It names the copies that taking those writes back will need.
func Pending(home string) (lines []byte, err error) {
	files, err := os.ReadDir(filepath.Join(home, trailFolder))
	if workspace.IsMissing(err) {
		return nil, nil
	}
	for _, file := range files {
		data, failure := os.ReadFile(filepath.Join(home, trailFolder, file.Name()))
		if lines = append(lines, data...); !workspace.IsMissing(failure) {
			err = errors.Join(err, failure)
		}
	}
	return lines, err
}

// DropPending deletes the trail of a session which is gone.
func DropPending(home, session string) error {
	if err := os.Remove(filepath.Join(home, trailFolder, session)); !workspace.IsMissing(err) {
		return err
	}
	return nil
}

func (o Options) beginTrail(session string, why purpose) (t trail, err error) {
	name := o.trailFile(session)
	if err = os.MkdirAll(filepath.Dir(name), 0o700); err == nil {
		t.File, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	}
	if err == nil {
		if err = json.NewEncoder(t).Encode(why); err != nil {
			t.end()
		}
	}
	if err != nil {
		return t, fmt.Errorf("Nothing was changed, because no record of it could be kept: %w. Check that %s is writable and its disk has space.", err, o.Store.Home())
	}
	return t, nil
}

// note may fail unnoticed: a full disk must not keep files from being put back.
func (t trail) note(path string, from, to checkpoint.State) {
	_ = json.NewEncoder(t).Encode(footstep{[]byte(path), from, to})
}

func (t trail) end() {
	_ = t.Close()
	_ = os.Remove(t.Name())
}

// HasTrail reports whether a rewind or an undo of the session is going on, or was cut short.
func (p *Project) HasTrail(session string) bool {
	_, err := os.Lstat(p.options.trailFile(session))
	return err == nil
}

// Recover records what a rewind or an undo had written when its process died, so that it can be taken back like any other.
func (p *Project) Recover(log Log) error {
	name := p.options.trailFile(log.ID())
	content, err := os.ReadFile(name)
	if err != nil {
		return nil //nolint:nilerr // a trail that can't be read must not lock the session
	}
	var why purpose
	if first, rest, _ := bytes.Cut(content, []byte("\n")); json.Unmarshal(first, &why) == nil {
		if err := p.disk().recordCutShort(log, why, rest); err != nil {
			return err
		}
	}
	if err := os.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (d *disk) recordCutShort(log Log, why purpose, lines []byte) error {
	recorded, err := d.Store.EventsOfTypes(log.ID(), why.After, event.Rewound{}.Type(), event.ChangesReviewed{}.Type())
	if err != nil || len(recorded) > 0 {
		return err
	}
	changes := d.retrace(log.ID(), lines)
	set, err := checkpoint.Save(d.Store, changes)
	if err != nil || set.Count == 0 {
		return err
	}
	var paths []string
	for _, change := range changes {
		if change.TouchesFile() {
			paths = append(paths, change.Path)
		}
	}
	switch notice := nameFiles(cutShortNotice, paths); {
	case why.Rewound != nil:
		why.Rewound.Changes, why.Rewound.Notice, why.Rewound.Conversation = set, notice, false
		return log.Append(*why.Rewound)
	case why.Reviewed != nil:
		why.Reviewed.Changes, why.Reviewed.Notice = set, notice
		return log.Append(*why.Reviewed)
	}
	return nil
}

// retrace adds up the footsteps by path. Only the last may not have been taken.
func (d *disk) retrace(session string, lines []byte) (changes []checkpoint.Change) {
	var steps []footstep
	for line := range bytes.Lines(lines) {
		if step := (footstep{}); json.Unmarshal(line, &step) == nil {
			steps = append(steps, step)
		}
	}
	if last := len(steps) - 1; last >= 0 {
		// A later one is another process's write.
		if info, err := os.Stat(d.trailFile(session)); err == nil {
			workspace.RemoveTemps(filepath.Dir(d.path(string(steps[last].Path)).Abs), info.ModTime().Add(time.Second))
		}
		if now, err := d.look(string(steps[last].Path)); err == nil && now == steps[last].From {
			steps[last].To = now
		}
	}
	byPath := map[string]checkpoint.Change{}
	for _, step := range steps {
		change, known := byPath[string(step.Path)]
		if !known {
			change = checkpoint.Change{Path: string(step.Path), Before: step.From}
		}
		change.After = step.To
		byPath[change.Path] = change
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		if change := byPath[path]; change.Before != change.After {
			changes = append(changes, change)
		}
	}
	return changes
}
