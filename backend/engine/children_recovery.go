package engine

import (
	"context"
	"errors"

	"transom/backend/agent"
	"transom/backend/session"
	"transom/backend/store"
)

var errIsChild = errors.New("This is a sub-agent's session, and its changes count as those of the session that started it. Undo them there.")

// unsettledChildren returns the sub-agents in e's folder that a crash has left open, or with changes to record.
func (e *Engine) unsettledChildren(root string) (ids []string, err error) {
	all, err := e.options.Store.Children(root)
	for _, child := range all {
		if child.Folder() != e.options.Workspace.Root() || e.running(child.ID) != nil {
			continue
		}
		open, err := e.options.Store.HasOpenRun(child.ID)
		if err != nil {
			return nil, err
		}
		if open || e.checkpoints.HasLeftovers(child.ID) || e.shell.HasJob(child.ID) {
			ids = append(ids, child.ID)
		}
	}
	return ids, err
}

// catchUpChildren closes their runs and records their changes, before the session adds any or undoes them.
func (e *Engine) catchUpChildren(ctx context.Context, log *session.Log) error {
	if state := log.State(); !state.Delegated || state.Role != nil {
		return nil
	}
	ids, err := e.unsettledChildren(log.ID())
	for _, id := range ids {
		err := e.withLog(id, func(child *session.Log, running bool) error {
			if running {
				return nil
			}
			return e.hold(id, func() error { return agent.CatchUp(ctx, e.checkpoints, child) })
		})
		if err != nil && !errors.Is(err, store.ErrBusy) {
			return err
		}
	}
	return err
}
