package engine

import (
	"context"
	"os"
	"path/filepath"

	"transom/backend/checkpoint"
	"transom/backend/event"
)

// An entry's diffs are in the log, which the window loads whole.
const (
	maxEntryDiffBytes = 512 << 10
	maxEntryFiles     = 500
)

// showWork fills in what a side engine's worktree holds.
func (e *Engine) showWork(ctx context.Context, ended *event.EntryEnded) error {
	if err := e.removeCheckLitter(ended.Result.Child); err != nil {
		return err
	}
	diffs, err := e.worktreeDiff(ctx)
	room := maxEntryDiffBytes
	for _, diff := range diffs {
		ended.Files, ended.Added, ended.Removed = ended.Files+1, ended.Added+diff.Added, ended.Removed+diff.Removed
		if len(ended.Diffs) == maxEntryFiles {
			ended.Shortened = true
			continue
		}
		if len(diff.Unified) > room {
			diff.Unified, ended.Shortened = "", true
		}
		ended.Diffs, room = append(ended.Diffs, diff), room-len(diff.Unified)
	}
	return err
}

// removeCheckLitter deletes the files that the checks have just made, such as a report, so that they don't pass for the entry's work.
func (e *Engine) removeCheckLitter(child string) error {
	db := e.options.Store
	events, err := db.EventsOfTypes(child, 0, event.RunStarted{}.Type(), event.ChecksStarted{}.Type(), event.FilesChanged{}.Type())
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(e.options.Workspace.Root())
	if err != nil {
		return err
	}
	defer root.Close()
	events = events[lastBefore[event.RunStarted](events, len(events)):]
	checks := checkCalls(events)
	for _, each := range events {
		changed, _ := each.Data.(event.FilesChanged)
		if !checks[changed.CallID] {
			continue
		}
		changes, err := checkpoint.Load(db, changed.Changes)
		if err != nil {
			return err
		}
		for _, change := range changes {
			if change.Before.Kind == checkpoint.Absent && change.TouchesFile() {
				_ = root.Remove(filepath.FromSlash(change.Path)) // what stays shows in the diff
			}
		}
	}
	return nil
}
