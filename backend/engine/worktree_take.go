package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"transom/backend/agent"
	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/worktree"
)

// takeWorktree merges a worktree into e's folder at the user's word, as a change of the session's. The caller holds the log, as in caughtUp.
func (e *Engine) takeWorktree(ctx context.Context, log *session.Log, name string) (event.WorktreeMerged, error) {
	if e.isGone() {
		return event.WorktreeMerged{}, errWorktreeGone
	}
	tree, err := e.sides.shelf.Find(name)
	if err != nil {
		return event.WorktreeMerged{}, err
	}
	tree.Title = e.titleOf(tree)
	plan, err := tree.Plan(ctx, e.options.Workspace)
	if err != nil {
		return event.WorktreeMerged{}, err
	}
	if err := e.applyForUser(ctx, log, tree, plan); err != nil {
		return event.WorktreeMerged{}, err
	}
	merged := pinnedOutcome(ctx, tree, plan)
	merged.Notice = "The user merged the worktree “" + merged.Title + "”. " + mergeNote(merged)
	return merged, log.Append(merged)
}

// applyForUser writes a plan between two checkpoints. The user asked for it, so the gate is not asked.
func (e *Engine) applyForUser(ctx context.Context, log *session.Log, tree *worktree.Tree, plan *worktree.Plan) error {
	if len(plan.Paths()) == 0 {
		return plan.Apply(ctx)
	}
	if err := agent.CatchUp(ctx, e.checkpoints, log); err != nil {
		return err
	}
	started := mergeStarted(tree)
	id := started.Call.ID
	span, err := e.checkpoints.Begin(ctx, checkpoint.Work{Session: log.ID(), CallID: id, Paths: plan.Paths()})
	if err != nil {
		return err
	}
	ruling := &event.Ruling{By: event.ByUser, Reason: "The user asked for this merge."}
	if err := log.Append(started, event.ToolStarted{CallID: id, Intent: mergeIntent(tree, plan, nil), Ruling: ruling}); err != nil {
		_, endErr := span.End()
		return errors.Join(err, endErr)
	}
	began := time.Now()
	applyErr := plan.Apply(ctx)
	changed, err := span.End()
	var closing []event.Payload
	if changed != nil {
		e.languages.Changed(changed.Changes)
		closing = append(closing, *changed)
	}
	result := mergeResult(tree, plan)
	closing = append(closing, event.ToolResult{CallID: id, Outcome: event.OutcomeOK, Content: result.Content, Display: result.Display, DurationMs: time.Since(began).Milliseconds()})
	return cmp.Or(applyErr, err, log.Append(closing...))
}
