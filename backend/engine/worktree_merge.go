package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"transom/backend/agent"
	"transom/backend/event"
	"transom/backend/tool"
	"transom/backend/workspace"
	"transom/backend/worktree"
)

const mergeTool = "worktree_merge"

// mergeWorktree brings the work of a side engine into e's folder, as a call of the parent's: it passes the gate, and has a checkpoint.
// Merges take turns. What conflicts or is refused stays in the worktree, and the outcome is in the parent's log.
func (e *Engine) mergeWorktree(ctx context.Context, parent *run, from *Engine) (merged event.WorktreeMerged, err error) {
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
		err = e.performMerge(ctx, parent, tree, plan)
	}
	merged = outcomeOf(tree, plan)
	if len(plan.Files) > 0 {
		err = cmp.Or(err, parent.log.Append(merged))
	}
	return merged, err
}

func (e *Engine) performMerge(ctx context.Context, parent *run, tree *worktree.Tree, plan *worktree.Plan) error {
	applied := false
	defer func() {
		if !applied {
			plan.Withhold(event.ConflictRefused)
		}
	}()
	merger := &tool.Tool{Spec: event.ToolSpec{Name: mergeTool}, Prepare: func(context.Context, tool.Session, string) (tool.Action, error) {
		return tool.Action{Intent: mergeIntent(tree, plan), Run: func(ctx context.Context) (tool.Result, error) {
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

func mergeIntent(tree *worktree.Tree, plan *worktree.Plan) event.Intent {
	intent := event.Intent{Effect: event.EffectWrite, Tool: mergeTool, Summary: fmt.Sprintf("Merge “%s”", cmp.Or(tree.Title, tree.Name))}
	for _, file := range plan.Files {
		if file.Writes() {
			intent.Parts = append(intent.Parts, event.Intent{Effect: event.EffectWrite, Path: file.Path.Name, Outside: file.Path.Outside, Diff: new(file.Diff())})
		}
	}
	return intent
}

func mergeResult(tree *worktree.Tree, plan *worktree.Plan) tool.Result {
	display := event.Display{Summary: fmt.Sprintf("Merged “%s”", cmp.Or(tree.Title, tree.Name)), Diffs: mergeIntent(tree, plan).Diffs()}
	return tool.Result{Content: mergeNote(outcomeOf(tree, plan)), Display: display}
}

func outcomeOf(tree *worktree.Tree, plan *worktree.Plan) event.WorktreeMerged {
	return event.WorktreeMerged{
		Worktree: tree.Name, Title: cmp.Or(tree.Title, tree.Name), Folder: tree.Dir(), Commit: plan.Commit,
		Merged: append([]string{}, plan.Paths()...), Conflicts: plan.Conflicts(),
	}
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
	if kept = outcomeOf(tree, plan); len(kept.Conflicts) == 0 {
		return kept, nil
	}
	return kept, parent.log.Append(kept)
}

const maxNamedFiles = 30

// mergeNote tells a model what came of a merge.
func mergeNote(merged event.WorktreeMerged) string {
	var lines, left []string
	if len(merged.Merged) > 0 {
		var names []string
		for _, path := range merged.Merged {
			names = append(names, workspace.QuoteName(path))
		}
		lines = append(lines, "Merged into your folder: "+someOf(names)+".")
	}
	for _, conflict := range merged.Conflicts {
		left = append(left, fmt.Sprintf("%s (%s)", workspace.QuoteName(conflict.Path), worktree.Explain(conflict.Kind)))
	}
	switch {
	case slices.ContainsFunc(merged.Conflicts, func(c event.Conflict) bool { return c.Kind == event.ConflictRefused }):
		lines = append(lines, "NOT merged: "+someOf(left)+". Don't make these changes another way. The work is kept for the user.")
	case len(left) > 0:
		lines = append(lines, fmt.Sprintf("NOT merged, and unchanged in your folder: %s. `git show %[2]s -- PATH` prints the worker's change, and `git show %[2]s:./PATH` its whole file. "+
			"Work these in yourself, or tell the user, who is shown them and can choose a side.", someOf(left), merged.Commit[:min(len(merged.Commit), 12)]))
	case len(lines) == 0:
		return "It left no change to merge."
	}
	return strings.Join(lines, "\n")
}

func someOf(items []string) string {
	if len(items) > maxNamedFiles {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:maxNamedFiles], ", "), len(items)-maxNamedFiles)
	}
	return strings.Join(items, ", ")
}

// mergeTurn waits until no other merge into a session is under way, since a session asks one question at a time.
func (e *Engine) mergeTurn(id string) (end func()) {
	stored, _ := e.sides.merging.LoadOrStore(id, new(sync.Mutex))
	turn, _ := stored.(*sync.Mutex)
	turn.Lock()
	return turn.Unlock
}
