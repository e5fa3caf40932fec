package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/knowledge"
	"transom/backend/session"
	"transom/backend/task"
	"transom/backend/worktree"
)

// gitFor opens the repository of e's folder anew at each use, under a session's settings.
func (e *Engine) gitFor(id string) func(context.Context) (git.Writer, error) {
	return func(ctx context.Context) (git.Writer, error) {
		values, err := e.settings(id)
		if err != nil {
			return git.Writer{}, err
		}
		policy := e.policy(values)
		repository, err := git.Open(ctx, e.Root())
		writer := git.Writer{Repository: repository, Trusted: err == nil && policy.Trusted()}
		if e == e.project() {
			return writer, err
		}
		// Without its .git, git would take a repository above it for the worktree's.
		if errors.Is(err, git.ErrNoRepository) || err == nil && e.sides.shelf.NameOf(repository.Top()) != e.side.name {
			return writer, fmt.Errorf("%s is no longer a git worktree. Copy what you need from it, and remove it with `transom worktree remove %s`.", e.Root(), e.side.name)
		}
		// A hook may be a file that a worker wrote.
		writer.Wrap = e.sandboxPolicy(values, policy).Wrap
		return writer, err
	}
}

func (e *Engine) taskProject(id string) task.Project {
	return task.Project{Dir: e.project().Root(), Git: e.project().gitFor(id)}
}

// bench is for the engine of a task's worktree.
func (e *Engine) bench(id string) (task.Bench, error) {
	tree, err := e.tree()
	if err != nil {
		return task.Bench{}, err
	}
	return task.Bench{Dir: e.Root(), Git: e.gitFor(id), Furnished: tree.Furnished, Worked: tree.Unmerged, Withheld: func(paths []string) []string {
		return e.unreadable(id, paths)
	}}, nil
}

// unreadable returns those of the paths whose content a session's models may not be shown.
func (e *Engine) unreadable(id string, paths []string) (kept []string) {
	values, err := e.settings(id)
	if err != nil {
		return paths
	}
	policy := e.policy(values)
	for _, path := range paths {
		// A diff shows only where a link leads.
		if _, err := os.Readlink(filepath.Join(e.Root(), path)); err != nil && !e.gate.MayRead(policy, filepath.Join(e.Root(), path)) {
			kept = append(kept, path)
		}
	}
	return kept
}

func (e *Engine) openTaskSide(active *run, id string) (*Engine, error) {
	planned, err := e.Knowledge().Task(id)
	if err != nil {
		return nil, err
	}
	return e.project().openWorktree(active.ctx, active, worktree.Order{Name: "task-" + id, Title: planned.Title, Purpose: worktree.ForTask, Branch: knowledge.Branch(id)})
}

// taskSide is the engine of a folder that has the task's branch, or nil if there is none or it is merged. done gives it back.
func (e *Engine) taskSide(active *run, id string) (side *Engine, done func(), err error) {
	_, missing := e.sides.shelf.Find("task-" + id)
	state := active.log.State()
	if state.Job != event.JobExecute {
		if has, err := e.taskProject(active.log.ID()).Has(active.ctx, id); has || err != nil {
			return nil, func() {}, err
		}
	}
	if side, err = e.openTaskSide(active, id); err != nil {
		return nil, nil, err
	}
	return side, func() {
		if _, live := e.executor(id); !errors.Is(missing, worktree.ErrMissing) || live {
			side.closeWorktree()
			return
		}
		_ = side.removeWorktree(context.WithoutCancel(active.ctx)) // `transom worktree` lists one that stays
	}, nil
}

func (e *Engine) editor() task.Editor {
	project := e.project()
	folder := project.options.Workspace
	return task.Editor{
		IsUnsaved: func(path string) bool { return folder.IsUnsaved(folder.PathOf(filepath.Join(folder.Root(), path))) },
		Write:     project.ByUser,
	}
}

// MergeTask merges a task's branch into the one that is checked out, and says what it did. The session may be empty.
func (e *Engine) MergeTask(ctx context.Context, id, taskID string) (string, error) {
	planned, err := e.Knowledge().Task(taskID)
	if err != nil {
		return "", err
	}
	unlock, err := e.placeOf(taskID).Lock()
	if errors.Is(err, task.ErrBusy) {
		return "", e.busyWith(taskID)
	} else if err != nil {
		return "", err
	}
	defer unlock()
	merged, err := e.taskProject(id).Merge(ctx, planned, e.editor())
	if err != nil {
		return "", err
	}
	// The merge is made, whether or not it can be noted.
	_ = e.markMerged(knowledge.User, taskID, true)
	if e.isStored(id) {
		_ = e.withLog(id, func(log *session.Log, _ bool) error { return log.Append(merged) })
	}
	return merged.Text, nil
}

func (e *Engine) markMerged(by knowledge.Actor, id string, merged bool) error {
	_, err := e.Knowledge().UpdateProgress(by, id, func(progress *knowledge.TaskProgress) error {
		progress.Merged = merged
		return nil
	})
	return err
}
