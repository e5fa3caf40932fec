package task

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/knowledge"
)

// Editor is what a merge must know of the window.
type Editor struct {
	IsUnsaved func(path string) bool
	// Write runs a change of the user's own to these paths.
	Write func(paths []string, write func() error) error
}

// Merge brings a task's branch into the one that is checked out. It is made whole or not at all.
func (p Project) Merge(ctx context.Context, task knowledge.Task, editor Editor) (merged event.TaskMerged, err error) {
	w, err := p.Git(ctx)
	if err != nil {
		return merged, err
	}
	merged = event.TaskMerged{Task: task.ID, Branch: knowledge.Branch(task.ID), Into: git.Branch(p.Dir)}
	tip, err := w.CommitOf(ctx, "refs/heads/"+merged.Branch)
	if err != nil {
		return merged, err
	}
	if tip == "" || tip == task.BaseCommit || task.BaseCommit == "" {
		return merged, fmt.Errorf("The task %s has no commits on a branch %s, so there is nothing to merge.", task.ID, merged.Branch)
	}
	if merged.Into == merged.Branch {
		return merged, fmt.Errorf("You are on %s. Switch to the branch that should get its commits, then merge.", merged.Branch)
	}
	if has, err := w.Contains(ctx, tip); has || err != nil {
		merged.Text = fmt.Sprintf("%s already has all of %s.", merged.Into, merged.Branch)
		return merged, err
	}
	plan, err := w.PlanMerge(ctx, tip)
	if err != nil {
		return merged, err
	}
	if err := obstacle(ctx, w, plan, merged, editor); err != nil {
		return merged, err
	}
	var outcome git.GitOutcome
	err = editor.Write(plan.Paths, func() (err error) {
		// Half a checkout would be worse than a wait.
		outcome, err = w.Merge(context.WithoutCancel(ctx), plan, fmt.Sprintf("Merge %s: %s", merged.Branch, task.Title))
		return err
	})
	merged.Text = strings.TrimSpace(fmt.Sprintf("Merged %s into %s, which is now at %s. %s", merged.Branch, merged.Into, outcome.Commit, outcome.Note))
	return merged, err
}

func obstacle(ctx context.Context, w git.Writer, plan git.Merging, merged event.TaskMerged, editor Editor) error {
	if len(plan.Conflicts) > 0 {
		return fmt.Errorf("Nothing was merged, since both branches changed %s. Run `git merge %s` and resolve the conflicts.", naming(plan.Conflicts), merged.Branch)
	}
	state, err := w.State(ctx)
	switch {
	case err != nil:
		return err
	case state.Operation != "":
		return fmt.Errorf("Nothing was merged, since a %s is in progress. Finish or abort it, then merge.", state.Operation)
	case state.Branch == "":
		return errors.New("Nothing was merged, since no branch is checked out. Switch to one, then merge.")
	}
	dirty := map[string]bool{}
	for _, change := range slices.Concat(state.Conflicted, state.Staged, state.Unstaged) {
		dirty[change.Path], dirty[change.From] = true, true
	}
	if inTheWay := slices.DeleteFunc(slices.Clone(plan.Paths), func(name string) bool { return !dirty[name] && !editor.IsUnsaved(name) }); len(inTheWay) > 0 {
		return fmt.Errorf("Nothing was merged, since you have uncommitted changes in %s. Commit or stash them, then merge.", naming(inTheWay))
	}
	return nil
}

// Has reports whether the project's own folder holds all of a task's branch, as it does where there is no such branch.
func (p Project) Has(ctx context.Context, id string) (bool, error) {
	w, err := p.Git(ctx)
	if errors.Is(err, git.ErrNoRepository) || errors.Is(err, git.ErrNoGit) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	tip, err := w.CommitOf(ctx, "refs/heads/"+knowledge.Branch(id))
	if tip == "" {
		return true, err
	}
	return w.Contains(ctx, tip)
}

// BeganEmpty reports whether the task gave an empty folder its first commit, and nothing has been committed there since.
func (p Project) BeganEmpty(ctx context.Context, task knowledge.Task) bool {
	w, err := p.Git(ctx)
	if err != nil {
		return false
	}
	head, _ := w.CommitOf(ctx, "HEAD")
	last, _ := w.Log(ctx, "", nil, 1)
	return head == task.BaseCommit && len(last) == 1 && last[0].Body == startTrailer
}
