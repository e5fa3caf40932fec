package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/worktree"
)

var errNoWorktree = worktree.ErrUnavailable

// runApart runs a child in a worktree of its own, and merges its work into e's folder if it finishes. Note tells the parent's model what came of that.
func (e *Engine) runApart(ctx context.Context, parent *run, order childOrder) (ended event.ChildEnded, note string, err error) {
	if order.Resume == "" {
		order.Session = cmp.Or(order.Session, store.NewSessionID())
	} else if !e.worksApart(order.Resume) {
		ended, err = e.runChild(ctx, parent, order)
		return ended, "", err
	}
	name := workerTree(cmp.Or(order.Resume, order.Session))
	if order.In, err = e.openWorktree(ctx, parent, worktree.Order{Name: name, Title: order.Title, Purpose: worktree.ForWorker}); err != nil {
		if _, setUp := errors.AsType[*event.Problem](err); !setUp && order.Resume == "" && ctx.Err() == nil && !errors.Is(err, errNoWorktree) {
			e.hooks.tellOnce("Workers take turns in your folder, since no worktree could be made. " + err.Error())
			err = errNoWorktree
		}
		return ended, "", err
	}
	defer order.In.finishWorktree(ctx)
	ended, err = e.runChild(ctx, parent, order)
	if err != nil || ended.Status != event.StatusDone {
		kept, keepErr := e.keepWorktree(ctx, parent, order.In)
		if len(kept.Conflicts) > 0 {
			note = fmt.Sprintf("Its unfinished work on %d file(s) is kept in its worktree, and is NOT in your folder. Resume it to finish that work; the user can also take it as it is.", len(kept.Conflicts))
		}
		return ended, note, cmp.Or(err, keepErr)
	}
	merged, err := e.mergeWorktree(ctx, parent, order.In, ended.Child)
	return ended, mergeNote(merged) + order.In.ignoredNote(ctx, ended.Child), err
}

// grantedEdits has the last state of each file that a worker changed only by edits which the user allowed one by one.
// If the log can't be read it has none, and the merge asks.
func (e *Engine) grantedEdits(worker string) map[string]checkpoint.State {
	events, _ := e.options.Store.EventsOfTypes(worker, 0, event.ToolStarted{}.Type(), event.FilesChanged{}.Type())
	states, allowed, unseen := map[string]checkpoint.State{}, map[string]bool{}, map[string]bool{}
	for _, each := range events {
		switch data := each.Data.(type) {
		case event.ToolStarted:
			allowed[data.CallID] = data.Intent.Effect == event.EffectWrite && data.Ruling != nil && data.Ruling.By == event.ByUser
		case event.FilesChanged:
			changes, err := checkpoint.Load(e.options.Store, data.Changes)
			if err != nil {
				return nil
			}
			for _, change := range changes {
				states[change.Path], unseen[change.Path] = change.After, unseen[change.Path] || !allowed[data.CallID]
			}
		}
	}
	maps.DeleteFunc(states, func(path string, _ checkpoint.State) bool { return unseen[path] })
	return states
}

// ignoredNote names the files that a worker wrote and no merge takes, since its summary may speak of them.
func (e *Engine) ignoredNote(ctx context.Context, worker string) string {
	w, err := e.gitFor(worker)(ctx)
	if err != nil {
		return ""
	}
	ignored, _ := w.IgnoredAmong(ctx, e.writtenBy(worker)) // only for a remark
	if len(ignored) == 0 {
		return ""
	}
	return "\nNOT merged, since git ignores them: " + someFiles(ignored) + ". If they are needed, write them yourself."
}

// writtenBy lists the files in its folder that a session wrote with the file tools.
func (e *Engine) writtenBy(id string) (paths []string) {
	edits, _ := e.options.Store.EventsOfType(id, event.EditStarted{}.Type()) // the session may have been deleted
	for _, edit := range edits {
		if started, _ := edit.Data.(event.EditStarted); filepath.IsLocal(started.Path) {
			paths = append(paths, started.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func workerTree(child string) string { return "worker-" + child }

// worksApart reports whether a child was given a worktree of its own, and so must be resumed through runApart.
func (e *Engine) worksApart(child string) bool {
	info, err := e.options.Store.FindSession(child)
	return err == nil && e.sides.shelf.NameOf(info.Folder()) == workerTree(child)
}
