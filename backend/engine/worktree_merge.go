package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"sync"

	"transom/backend/agent"
	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/tool"
	"transom/backend/worktree"
)

const mergeTool = "worktree_merge"

// mergeWorktree brings a worker's work from its side engine into e's folder, as a call of the parent's: it passes the gate, and has a checkpoint.
// Merges take turns. What conflicts or is refused stays in the worktree, and the outcome is in the parent's log.
func (e *Engine) mergeWorktree(ctx context.Context, parent *run, from *Engine, worker string) (merged event.WorktreeMerged, err error) {
	tree, err := from.tree()
	if err != nil {
		return merged, err
	}
	defer e.mergeTurn(parent.log.ID())()
	plan, err := tree.Plan(context.WithoutCancel(ctx), e.options.Workspace)
	if err != nil {
		return merged, err
	}
	if len(plan.Paths()) == 0 {
		err = plan.Apply(ctx)
	} else {
		err = e.performMerge(ctx, parent, tree, plan, e.grantedEdits(worker))
	}
	merged = pinnedOutcome(ctx, tree, plan)
	if len(plan.Files) > 0 {
		err = cmp.Or(err, parent.log.Append(merged))
	}
	return merged, err
}

func (e *Engine) performMerge(ctx context.Context, parent *run, tree *worktree.Tree, plan *worktree.Plan, granted map[string]checkpoint.State) error {
	applied := false
	defer func() {
		if !applied {
			plan.Withhold(event.ConflictRefused)
		}
	}()
	merger := &tool.Tool{Spec: event.ToolSpec{Name: mergeTool}, Prepare: func(context.Context, tool.Session, string) (tool.Action, error) {
		return tool.Action{Intent: mergeIntent(tree, plan, granted), Run: func(ctx context.Context) (tool.Result, error) {
			applied = true
			err := plan.Apply(ctx)
			return mergeResult(tree, plan), err
		}}, nil
	}}
	started := mergeStarted(tree)
	if err := cmp.Or(ctx.Err(), parent.log.Append(started)); err != nil {
		return err
	}
	return e.withAgent(parent, func(a *agent.Agent) error {
		_, err := a.Perform(ctx, started.Call, merger)
		return err
	})
}

func mergeStarted(tree *worktree.Tree) event.MergeStarted {
	arguments, _ := json.Marshal(map[string]string{"worktree": tree.Name})
	return event.MergeStarted{Worktree: tree.Name, Call: event.ToolCall{ID: "merge_" + rand.Text(), Name: mergeTool, Arguments: string(arguments)}}
}

func mergeIntent(tree *worktree.Tree, plan *worktree.Plan, granted map[string]checkpoint.State) event.Intent {
	intent := event.Intent{Effect: event.EffectWrite, Tool: mergeTool, Summary: fmt.Sprintf("Merge “%s”", cmp.Or(tree.Title, tree.Name))}
	for _, file := range plan.Files {
		if file.Writes() {
			state, found := granted[file.Path.Name]
			intent.Parts = append(intent.Parts, event.Intent{
				Effect: event.EffectWrite, Path: file.Path.Name, Outside: file.Path.Outside, Diff: new(file.Diff()), Granted: found && file.IsLeftAs(state),
			})
		}
	}
	return intent
}

func mergeResult(tree *worktree.Tree, plan *worktree.Plan) tool.Result {
	display := event.Display{Summary: fmt.Sprintf("Merged “%s”", cmp.Or(tree.Title, tree.Name)), Diffs: mergeIntent(tree, plan, nil).Diffs()}
	return tool.Result{Content: fmt.Sprintf("Files written: %d. Conflicts: %d.", len(plan.Paths()), len(plan.Conflicts())), Display: display}
}

func outcomeOf(tree *worktree.Tree, plan *worktree.Plan) event.WorktreeMerged {
	return event.WorktreeMerged{
		Worktree: tree.Name, Title: cmp.Or(tree.Title, tree.Name), Folder: tree.Dir(),
		Merged: append([]string{}, plan.Paths()...), Conflicts: plan.Conflicts(),
	}
}

// pinnedOutcome has a commit to read the conflicts from, unless git fails to make it. The folder has them too.
func pinnedOutcome(ctx context.Context, tree *worktree.Tree, plan *worktree.Plan) event.WorktreeMerged {
	merged := outcomeOf(tree, plan)
	if len(merged.Conflicts) > 0 {
		merged.Commit, _ = plan.Pin(context.WithoutCancel(ctx))
	}
	return merged
}

// keepWorktree records in the parent's log that a worker which did not finish has left work, so that the user can take it or not.
func (e *Engine) keepWorktree(ctx context.Context, parent *run, from *Engine) (kept event.WorktreeMerged, err error) {
	tree, err := from.tree()
	if err != nil {
		return kept, err
	}
	plan, err := tree.Plan(context.WithoutCancel(ctx), e.options.Workspace)
	if err != nil {
		return kept, err
	}
	plan.Withhold(event.ConflictUnfinished)
	if kept = pinnedOutcome(ctx, tree, plan); len(kept.Conflicts) == 0 {
		return kept, nil
	}
	return kept, parent.log.Append(kept)
}

// mergeTurn waits until no other merge into a session is under way, since a session asks one question at a time.
func (e *Engine) mergeTurn(id string) (end func()) {
	stored, _ := e.sides.merging.LoadOrStore(id, new(sync.Mutex))
	turn, _ := stored.(*sync.Mutex)
	turn.Lock()
	return turn.Unlock
}
