package undo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/workspace"
)

const (
	ownerAll    = 0o700
	specialBits = fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky
)

// commit makes the arranged moves that apply, and has record store what was done. A move that fails is blocked and
// returned, and the others go on. If there is an error, the files are as they were.
func (d *disk) commit(ctx context.Context, session string, why purpose, moves []*move, record func(done event.ChangeSet, failed []*move) error) (failed []*move, err error) {
	moves = slices.DeleteFunc(slices.Clone(moves), func(m *move) bool { return !m.applies })
	if err := d.save(ctx, moves); err != nil {
		return nil, err
	}
	steps, err := d.beginTrail(session, why)
	if err != nil {
		return nil, err
	}
	defer steps.end()
	done, err := d.write(moves, steps)
	if err != nil && len(done) == 0 {
		return nil, err
	}
	failed = slices.DeleteFunc(moves, func(m *move) bool { return m.applies })
	set, err := checkpoint.Save(d.Store, done)
	if err == nil {
		err = record(set, failed)
	}
	if err != nil {
		back := make([]*move, len(done))
		for i, change := range done {
			back[i] = &move{path: change.Path, now: change.After, want: change.Before, applies: true}
		}
		_, _ = d.write(back, steps) // what the log does not hold could not be undone; the first error is the one to tell
	}
	return failed, err
}

// save puts all that the moves overwrite, and all that they merged, in the store.
func (d *disk) save(ctx context.Context, moves []*move) error {
	for _, m := range moves {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		var contents [][]byte
		if merged, found := d.merged[m.want.Blob]; found {
			contents = append(contents, merged)
		}
		if m.now.Blob != "" && !m.saved {
			data, err := d.read(m.path, m.now.Kind)
			if err != nil || hashOf(data) != m.now.Blob {
				m.block(changedMeanwhile)
				continue
			}
			contents = append(contents, data)
		}
		for _, data := range contents {
			if _, err := d.Store.PutBlob(data); err != nil {
				return fmt.Errorf("Nothing was changed, because %s could not be saved first: %w. Check that %s is writable and its disk has space.", m.path, err, d.Store.Home())
			}
		}
	}
	return nil
}

const changedMeanwhile = "It changed just now. Look at it, and try again."

// writer makes moves, and knows how far each has come.
type writer struct {
	*disk
	steps   trail
	reached map[*move]checkpoint.State
	// opened has the own mode of each read-only folder that is writable for the moment.
	opened map[string]fs.FileMode
}

// write clears the way from the leaves up, fills in from the root down, and gives folders their modes last.
func (d *disk) write(moves []*move, steps trail) (done []checkpoint.Change, err error) {
	w := writer{disk: d, steps: steps, reached: make(map[*move]checkpoint.State, len(moves)), opened: map[string]fs.FileMode{}}
	paths := make([]string, len(moves))
	for i, m := range moves {
		paths[i], w.reached[m] = m.path, m.now
	}
	err = d.ByUser(paths, func() error {
		for _, m := range slices.Backward(moves) {
			if m.now.Kind != checkpoint.Absent && (m.want.Kind == checkpoint.Absent || (m.now.Kind == checkpoint.Folder) != (m.want.Kind == checkpoint.Folder)) {
				w.step(m, checkpoint.State{})
			}
		}
		for _, m := range moves {
			if m.want.Blob != "" {
				w.step(m, m.want)
			} else if m.want.Kind == checkpoint.Folder && w.reached[m].Kind == checkpoint.Absent {
				w.step(m, checkpoint.State{Kind: checkpoint.Folder, Mode: ownerAll})
			}
		}
		for _, dir := range slices.Backward(slices.Sorted(maps.Keys(w.opened))) {
			_ = os.Chmod(dir, w.opened[dir])
		}
		for _, m := range slices.Backward(moves) {
			if m.want.Kind == checkpoint.Folder && m.applies {
				w.finishFolder(m)
			}
		}
		return nil
	})
	for _, m := range moves {
		if w.reached[m] != m.now {
			done = append(done, checkpoint.Change{Path: m.path, Before: m.now, After: w.reached[m]})
		}
	}
	return done, err
}

// step takes a path to the next state, if it still stands as it did.
func (w writer) step(m *move, next checkpoint.State) {
	if !m.applies {
		return
	}
	data, err := w.content(m.path, next)
	if err != nil {
		m.block(sentence(err))
		return
	}
	clear(w.folders)
	now, err := w.look(m.path)
	if err != nil || !sameContent(now, w.reached[m]) || now.Kind == checkpoint.File && now.Mode != w.reached[m].Mode || !w.isReachable(m.path) {
		m.block(changedMeanwhile)
		return
	}
	file := w.path(m.path)
	w.open(filepath.Dir(file.Abs))
	w.advance(m, next, func() error { return put(file.Abs, now, next, data) })
	if w.reached[m].Kind == checkpoint.Absent {
		delete(w.opened, file.Abs)
	}
}

// advance makes one write, which the trail hears of first.
func (w writer) advance(m *move, next checkpoint.State, write func() error) {
	w.steps.note(m.path, w.reached[m], next)
	if err := write(); err != nil {
		w.steps.note(m.path, next, w.reached[m])
		m.block(sentence(w.path(m.path).Explain(err)))
		return
	}
	w.reached[m] = next
}

// isReachable reports whether only real folders led to the path when it was looked at.
func (w writer) isReachable(name string) bool {
	for dir := range parents(name) {
		return w.folders[dir]
	}
	return true
}

func (w writer) open(dir string) {
	if info, err := os.Lstat(dir); err == nil && info.Mode()&ownerAll != ownerAll && os.Chmod(dir, info.Mode()|ownerAll) == nil {
		w.opened[dir] = info.Mode()
	}
}

func (w writer) finishFolder(m *move) {
	clear(w.folders)
	if now, err := w.look(m.path); err != nil || now.Kind != checkpoint.Folder {
		m.block(changedMeanwhile)
	} else {
		w.advance(m, m.want, func() error { return setMode(w.path(m.path).Abs, m.want.Mode) })
	}
}

// put leaves the old state or the next at abs, never a part of it.
func put(abs string, now, next checkpoint.State, data []byte) error {
	switch {
	case next.Kind == checkpoint.Absent:
		return os.Remove(abs)
	case next.Kind == checkpoint.Folder:
		return os.Mkdir(abs, next.Mode)
	case next.Kind == checkpoint.Link:
		return workspace.SwapInLink(abs, string(data))
	case sameContent(now, next):
		return setMode(abs, next.Mode)
	}
	return workspace.SwapInFile(abs, data, next.Mode)
}

func setMode(abs string, mode fs.FileMode) error {
	info, err := os.Lstat(abs)
	if err != nil || info.Mode().Perm() == mode {
		return err
	}
	return os.Chmod(abs, info.Mode()&specialBits|mode)
}

// explainFailures says what was left, and then what holds for the rest.
func explainFailures(failed []*move, rest string) error {
	if len(failed) == 0 {
		return nil
	}
	others := ""
	if len(failed) > 1 {
		others = fmt.Sprintf(" and %d more", len(failed)-1)
	}
	return errors.New(failed[0].path + others + " could not be changed. " + failed[0].note + rest)
}
