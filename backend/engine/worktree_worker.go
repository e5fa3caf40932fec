package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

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
	merged, err := e.mergeWorktree(ctx, parent, order.In)
	return ended, mergeNote(merged), err
}

func workerTree(child string) string { return "worker-" + child }

// worksApart reports whether a child was given a worktree of its own, and so must be resumed through runApart.
func (e *Engine) worksApart(child string) bool {
	info, err := e.options.Store.FindSession(child)
	return err == nil && e.sides.shelf.NameOf(info.Folder()) == workerTree(child)
}
