package engine

import (
	"cmp"
	"context"
	"errors"

	"transom/backend/agent"
	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/store"
	"transom/backend/undo"
)

var (
	errRunning          = errors.New("This session is running. Stop it, or wait for it, and then rewind.")
	errRunningElsewhere = errors.New("Another Transom process is running this session. Stop it there, or wait for it, and then try again.")
)

// PlanRewind shows what Rewind would do.
func (e *Engine) PlanRewind(ctx context.Context, id string, request undo.RewindRequest) (undo.RewindPlan, error) {
	if e.role(id) != nil {
		return undo.RewindPlan{}, errIsChild
	}
	if err := e.caughtUp(ctx, id, errRunning, func(*session.Log) error { return nil }); err != nil {
		return undo.RewindPlan{}, err
	}
	return e.undo.PlanRewind(ctx, id, request)
}

// Rewind takes a session that is not running back, and returns what it did.
func (e *Engine) Rewind(ctx context.Context, id string, request undo.RewindRequest) (plan undo.RewindPlan, err error) {
	if e.role(id) != nil {
		return plan, errIsChild
	}
	err = e.caughtUp(ctx, id, errRunning, func(log *session.Log) error {
		plan, err = e.undo.Rewind(ctx, log, request)
		return err
	})
	return plan, err
}

// SettleReview keeps or undoes hunks or files, also during a run.
func (e *Engine) SettleReview(id string, request undo.ReviewRequest) error {
	if e.role(id) != nil {
		return errIsChild
	}
	ctx := context.Background()
	return e.caughtUp(ctx, id, nil, func(log *session.Log) error { return e.undo.Settle(ctx, log, request) })
}

// caughtUp gives work the session's log, with all changes so far in it. During a run it fails with ifRunning, unless that is nil.
func (e *Engine) caughtUp(ctx context.Context, id string, ifRunning error, work func(*session.Log) error) error {
	err := e.withLog(id, func(log *session.Log, running bool) error {
		if ifRunning != nil && len(e.runsBelow(id)) > 0 {
			return ifRunning
		}
		return e.hold(id, func() (err error) {
			if err = ifRunning; !running {
				err = cmp.Or(e.catchUpChildren(ctx, log), agent.CatchUp(ctx, e.checkpoints, log))
			}
			if err != nil {
				return err
			}
			return work(log)
		})
	})
	if errors.Is(err, store.ErrBusy) {
		return errRunningElsewhere
	}
	return err
}

// Review lists the files that differ by the session's doing.
func (e *Engine) Review(ctx context.Context, id string) (undo.Review, error) {
	if e.isGone() {
		return undo.Review{Files: []undo.ReviewFile{}, Uncovered: []event.Uncovered{}}, nil
	}
	if err := e.catchUpIfIdleHere(ctx, id); err != nil {
		return undo.Review{}, err
	}
	return e.undo.Review(ctx, id)
}

// ReviewEach gives visit each file of the review in full, and returns what is not covered.
func (e *Engine) ReviewEach(ctx context.Context, id string, visit func(undo.FileReview)) ([]event.Uncovered, error) {
	if e.isGone() {
		return []event.Uncovered{}, nil
	}
	if err := e.catchUpIfIdleHere(ctx, id); err != nil {
		return nil, err
	}
	return e.undo.ReviewEach(ctx, id, visit)
}

// catchUpIfIdleHere leaves other sessions alone, unless a process that has ended left changes to record:
// a reader that took their lock would turn the process that drives them away.
func (e *Engine) catchUpIfIdleHere(ctx context.Context, id string) error {
	e.mu.Lock()
	running, usedHere := e.runs[id] != nil, e.last != nil && e.last.ID() == id || e.shell.HasJob(id)
	e.mu.Unlock()
	if running {
		return nil
	}
	if !usedHere && !e.checkpoints.HasLeftovers(id) && !e.undo.HasTrail(id) {
		if unsettled, err := e.unsettledChildren(id); len(unsettled) == 0 {
			return err
		}
	}
	if err := e.caughtUp(ctx, id, nil, func(*session.Log) error { return nil }); !errors.Is(err, errRunningElsewhere) {
		return err
	}
	return nil
}

// ReviewFile returns both sides of a file of the review, with its hunks.
func (e *Engine) ReviewFile(id, path string) (undo.FileReview, error) {
	return e.undo.ReviewFile(id, path)
}

// Blame returns the lines of a saved file that any session of the project wrote.
func (e *Engine) Blame(path string) ([]undo.BlameSpan, error) { return e.undo.Blame(path) }

// Audit lists a session's changes and refusals, oldest first, with who decided on each.
func (e *Engine) Audit(id string) ([]undo.AuditEntry, error) { return e.undo.Audit(id) }
