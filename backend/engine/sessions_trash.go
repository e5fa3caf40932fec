package engine

import (
	"context"
	"errors"
	"fmt"

	"transom/backend/checkpoint"
	"transom/backend/config"
	"transom/backend/store"
	"transom/backend/undo"
)

// Expire moves the sessions of all projects that have outlived their retention to the trash, and returns them. It spares those in use.
func (e *Engine) Expire(inUse string) ([]store.SessionInfo, error) {
	db := e.options.Store
	// What this process was told to set or to trust is meant for its own project.
	stored, err := config.New(db, config.Options{Getenv: func(string) string { return "" }})
	if err != nil {
		return nil, err
	}
	expired, err := db.Expire(func(dir string) int {
		settings := stored
		if dir == e.project().Root() {
			settings = e.options.Config
		}
		// A project whose settings can't be read may have asked to keep all.
		values, err := settings.Resolve(config.Scope{Dir: dir})
		if err != nil || values.CheckProjectFile() != nil {
			return 0
		}
		return config.RetentionDays.In(values)
	}, func(id string) bool { return id == inUse || e.sides.hasJob(id) })
	if len(expired) > 0 {
		err = e.changed(err)
	}
	return expired, err
}

// Purge deletes sessions of the trash for good.
func (e *Engine) Purge(ctx context.Context, ids ...string) error {
	defer e.tell(SessionNews{Kind: NewsChanged})
	return Purge(ctx, e.options.Store, e.options.Config, ids...)
}

// Purge is Engine.Purge with no project. If one of the sessions is not in the trash, it deletes none.
func Purge(ctx context.Context, db *store.Store, settings *config.Config, ids ...string) error {
	for _, id := range ids {
		if err := db.CheckTrashed(id); err != nil {
			return err
		}
	}
	for _, id := range ids {
		if err := errors.Join(ctx.Err(), forgetKeys(settings, id)); err != nil {
			return err
		}
		children, err := db.Children(id)
		if err == nil {
			err = db.DeleteSession(id)
		}
		if err != nil {
			return err
		}
		if err := dropPending(db, append(children, store.SessionInfo{ID: id})); err != nil {
			return err
		}
	}
	if err := db.Sweep(ctx, func() ([]byte, error) { return pending(db.Home()) }); err != nil {
		return fmt.Errorf("The sessions are deleted, but their space is not free yet: %w. Check that the disk has room; Transom tries again later.", err)
	}
	return nil
}

// pending is all that names blobs outside the database.
func pending(home string) ([]byte, error) {
	changes, err := checkpoint.Pending(home)
	trails, failure := undo.Pending(home)
	return append(changes, trails...), errors.Join(err, failure)
}

// dropPending leaves it to the sweep to tell these sessions' blobs from those that others still name.
func dropPending(db *store.Store, sessions []store.SessionInfo) error {
	names, err := pending(db.Home())
	if err == nil {
		err = db.LeaveBlobs(names)
	}
	for _, each := range sessions {
		err = errors.Join(err, checkpoint.DropPending(db.Home(), each.ID), undo.DropPending(db.Home(), each.ID))
	}
	return err
}

func forgetKeys(settings *config.Config, id string) (err error) {
	for _, definition := range config.Definitions {
		if definition.Kind == config.KindSecret {
			err = errors.Join(err, settings.Unset(config.Scope{Session: id}, config.LayerSession, definition.Key))
		}
	}
	return err
}

// PurgeOverdue deletes the sessions of all projects whose time in the trash is up, and frees what an earlier purge had to leave.
func (e *Engine) PurgeOverdue(ctx context.Context) error {
	overdue, err := e.options.Store.Overdue()
	if err != nil || len(overdue) == 0 && !e.options.Store.SweepIsDue() {
		return err
	}
	return e.Purge(ctx, overdue...)
}

// TidyInBackground is PurgeOverdue and PruneWorktrees, and catches up the search index. What fails is tried again the next time.
func (e *Engine) TidyInBackground() {
	e.chores.start(e.PurgeOverdue)
	e.chores.start(e.PruneWorktrees)
	e.indexInBackground()
}
