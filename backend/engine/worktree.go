package engine

import (
	"context"

	"transom/backend/event"
	"transom/backend/worktree"
)

// canUseWorktrees reports whether the project is in a git repository.
func (e *Engine) canUseWorktrees(ctx context.Context) bool { return e.sides.shelf.Check(ctx) == nil }

// openWorktree makes a worktree from e's folder, or opens the one of that name, and returns its engine.
// The set-up command shows in the parent's log. Undo it with closeWorktree, finishWorktree or removeWorktree.
func (e *Engine) openWorktree(ctx context.Context, parent *run, order worktree.Order) (*Engine, error) {
	// A branch begins at the user's HEAD, since a worktree's may hold uncommitted work.
	if order.Session = parent.log.ID(); order.Branch == "" {
		order.From = e.Root()
	}
	return e.openWorktreeFor(ctx, order, parent.log.ID(), parent.log.Append)
}

// openWorktreeFor takes the settings from a session, which gets the set-up's output, and gives record the set-up's events.
func (e *Engine) openWorktreeFor(ctx context.Context, order worktree.Order, id string, record func(...event.Payload) error) (_ *Engine, err error) {
	if order.SetUp, err = e.setUp(id, record); err != nil {
		return nil, err
	}
	tree, done, err := e.sides.shelf.Open(ctx, order)
	if err != nil {
		return nil, err
	}
	return e.sides.get(tree.Name, tree.Dir(), done), nil
}

// tree returns the worktree of a side engine. It fails with worktree.ErrMissing once that has been removed.
func (e *Engine) tree() (*worktree.Tree, error) { return e.sides.shelf.Find(e.side.name) }

// worktreeDiff returns what a side engine's worktree holds that has not been merged.
func (e *Engine) worktreeDiff(ctx context.Context) ([]event.Diff, error) {
	tree, err := e.tree()
	if err != nil {
		return nil, err
	}
	return tree.Diff(ctx)
}

// finishWorktree closes a side engine, and removes its worktree unless that holds unmerged work.
func (e *Engine) finishWorktree(ctx context.Context) (removed bool) {
	e.closeWorktree()
	if tree, err := e.tree(); err == nil {
		removed, _ = tree.RemoveIfClean(context.WithoutCancel(ctx)) // what stays is listed, and pruned later
	}
	return removed
}

// removeWorktree closes a side engine, and deletes its worktree whatever that holds. A branch stays.
func (e *Engine) removeWorktree(ctx context.Context) error {
	e.closeWorktree()
	tree, err := e.tree()
	if err != nil {
		return err
	}
	return tree.Remove(ctx)
}
