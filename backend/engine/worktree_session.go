package engine

import (
	"context"
	"errors"
	"time"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/store"
	"transom/backend/worktree"
)

var errWorktreeGone error = &event.Problem{
	Code:   event.ProblemSetup,
	Cause:  "The worktree that this session worked in has been removed.",
	Remedy: "Fork the session to go on in the project's folder.",
}

// Workplace says where a session works.
type Workplace struct {
	// Worktree is empty in the project's folder. Gone is set once it has been removed.
	Worktree string `json:"worktree"`
	Folder   string `json:"folder"`
	Gone     bool   `json:"gone"`
	// Writers are the other sessions that may be writing in the project's folder. They are listed only if this one would too, and could have a worktree.
	Writers []store.SessionInfo `json:"writers"`
	// Left counts the worktrees whose work waits to be merged into this session, as after a conflict or a crash.
	Left int `json:"left"`
}

// Workplace returns the place of a session, which need not be stored yet.
func (e *Engine) Workplace(ctx context.Context, id string) Workplace {
	e = e.Of(id)
	place := Workplace{Folder: e.Root(), Gone: e.isGone(), Writers: []store.SessionInfo{}}
	trees, _ := e.sides.shelf.List() // the list of worktrees tells of faults
	for _, tree := range trees {
		if tree.Ready && (tree.Sequel == id || tree.Purpose == worktree.ForWorker && e.RootSession(tree.Session) == id) && !tree.InUse() {
			place.Left++
		}
	}
	if e.side != nil {
		place.Worktree = e.side.name
		return place
	}
	for _, writer := range e.sides.shelf.Writers() {
		if info, err := e.options.Store.FindSession(writer); err == nil && writer != id {
			place.Writers = append(place.Writers, info)
		}
	}
	if len(place.Writers) > 0 && (!e.mayWrite(id) || !e.canUseWorktrees(ctx)) {
		place.Writers = place.Writers[:0]
	}
	return place
}

func (e *Engine) mayWrite(id string) bool {
	values, err := e.settings(id)
	return err == nil && config.PermissionMode.In(values) != permission.ReadOnly && !e.planning(id)
}

func (e *Engine) isGone() bool {
	if e.side == nil {
		return false
	}
	tree, err := e.tree()
	return err != nil || !tree.Ready || !tree.Exists()
}

// occupy does a run's work. Meanwhile its worktree stays or, in the project's folder, other sessions know that it may write.
func (e *Engine) occupy(active *run, work func() error) error {
	if e.side == nil {
		if state := active.log.State(); state.Role == nil && state.Job == "" && !state.CompactOnly && e.mayWrite(active.log.ID()) {
			defer e.sides.shelf.Writing(active.log.ID())()
		}
		return work()
	}
	done, err := e.sides.shelf.Use(active.ctx, e.side.name)
	if err != nil {
		return err
	}
	defer done()
	if e.isGone() {
		return errWorktreeGone
	}
	return work()
}

func sessionTree(id string) string { return "session-" + id }

// StartWorktree gives a session a copy of the project's folder as it is now. One that has a past goes on there as a fork, whose id is returned.
// The set-up's output comes as deltas of the given session, and Stop ends it.
func (e *Engine) StartWorktree(ctx context.Context, id string) (there string, err error) {
	from := e.Of(id)
	if from.side != nil && !from.isGone() {
		return "", errors.New("This session already works in a worktree.")
	}
	e, there = e.project(), id
	origin, missing := e.options.Store.FindSession(id)
	if missing == nil {
		there = store.NewSessionID()
	}
	waiting, done := from.chores.waitFor(id, 24*time.Hour)
	defer done()
	defer context.AfterFunc(ctx, done)()
	var setUp []event.Payload
	order := worktree.Order{Name: sessionTree(there), Purpose: worktree.ForSession, Session: there, Title: origin.Title}
	side, err := e.openWorktreeFor(waiting, order, id, func(payloads ...event.Payload) error {
		setUp = append(setUp, payloads...)
		return nil
	})
	if err != nil {
		return "", err
	}
	side.closeWorktree()
	if missing != nil {
		return there, nil
	}
	return there, e.At(side.Root()).forkAs(there, origin, 0, setUp...)
}

// arrival tells a fork that it works in another folder than its origin, if a worktree is the reason.
func (e *Engine) arrival(origin store.SessionInfo) []event.Payload {
	switch {
	case origin.Folder() == e.Root(), e.side == nil && origin.Worktree == "":
		return nil
	case e.side == nil:
		return []event.Payload{event.WorktreeEntered{Folder: e.Root(), Notice: "You now work in the user's own folder, " + e.Root() + ", and no longer in a worktree. Changes made there are here only if they were merged. Read files again before you change them."}}
	}
	return []event.Payload{event.WorktreeEntered{
		Worktree: e.side.name, Folder: e.Root(),
		Notice: "You now work in " + e.Root() + ", a git worktree with a copy of the project. Use paths in it, and leave the earlier folder alone.",
	}}
}

// forkFolder returns the engine in which a fork of a session should work: that of its worktree while that exists.
func (e *Engine) forkFolder(origin store.SessionInfo) *Engine {
	if at := e.At(origin.Folder()); !at.isGone() {
		return at
	}
	return e.project()
}
