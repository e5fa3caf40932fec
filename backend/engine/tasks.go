package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/knowledge"
)

// maxStepDiffBytes bounds what is shown of one commit.
const maxStepDiffBytes = 2 << 20

// TaskList is a project's tasks, newest first, and what is wrong in their files.
type TaskList struct {
	Tasks  []knowledge.TaskListing    `json:"tasks"`
	Faults []knowledge.KnowledgeFault `json:"faults"`
}

// TaskSheet is all that is known of a task.
type TaskSheet struct {
	knowledge.TaskDossier
	// Status is paused where the file says running but the process has died.
	Status      knowledge.TaskStatus `json:"status"`
	Interrupted bool                 `json:"interrupted"`
	// Executor is the session that carries it out just now, in any process.
	Executor string `json:"executor"`
	// Unmerged says that its branch has commits which the project lacks.
	Unmerged bool `json:"unmerged"`
	// Fixed are the steps that can no longer be edited, and Version names what can.
	Fixed   []string   `json:"fixed"`
	Version string     `json:"version"`
	Matrix  TaskMatrix `json:"matrix"`
}

// Tasks lists the project's tasks. One whose process died counts as paused.
func (e *Engine) Tasks() TaskList {
	tasks, faults := e.Knowledge().Tasks()
	for i, task := range tasks {
		tasks[i].Status, _ = e.standing(task.ID, task.Status)
	}
	return TaskList{append([]knowledge.TaskListing{}, tasks...), append([]knowledge.KnowledgeFault{}, faults...)}
}

func (e *Engine) standing(id string, stored knowledge.TaskStatus) (status knowledge.TaskStatus, executor string) {
	if stored != knowledge.TaskRunning {
		return stored, ""
	}
	if session, live := e.executor(id); live {
		return stored, session
	}
	return knowledge.TaskPaused, ""
}

// FindTask takes a task's id, or the beginning of only one. With no name it takes the newest task.
func (e *Engine) FindTask(name string) (string, error) {
	tasks, _ := e.Knowledge().Tasks()
	if len(tasks) == 0 {
		return "", errors.New("This project has no task yet. Make one with /plan.")
	}
	var found []string
	for _, task := range tasks {
		if name == "" || strings.EqualFold(task.ID, name) {
			return task.ID, nil
		}
		if strings.HasPrefix(task.ID, strings.ToLower(name)) {
			found = append(found, task.ID)
		}
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("There is no task %q. `transom task list` shows them.", name)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("%q may be any of %s. Give more of the id.", name, strings.Join(found, ", "))
}

// LoadTask returns a task whole. A file that is invalid is among its faults, and hides nothing else.
func (e *Engine) LoadTask(ctx context.Context, id string) (TaskSheet, error) {
	dossier, err := e.Knowledge().Dossier(id)
	if err != nil {
		return TaskSheet{}, err
	}
	sheet := TaskSheet{TaskDossier: dossier, Version: editsOf(dossier).version(), Unmerged: e.unmerged(ctx, dossier.Task)}
	sheet.Status, sheet.Executor = e.standing(id, dossier.Task.Status)
	sheet.Interrupted = sheet.Status != dossier.Task.Status
	sheet.Fixed = fixedSteps(dossier, sheet.Executor != "")
	sheet.Matrix = e.matrixNow(ctx, dossier, sheet.Unmerged)
	return sheet, nil
}

func (e *Engine) unmerged(ctx context.Context, task knowledge.Task) bool {
	if task.Branch == "" {
		return false
	}
	// A repository that can't be read is reported by whatever needs it.
	has, err := e.taskProject("").Has(ctx, task.ID)
	return err == nil && !has
}

// ApproveTask records the user's approval. Unless digest is empty, the task must still be what they saw.
func (e *Engine) ApproveTask(id, digest string) error {
	if task, err := e.Knowledge().Task(id); err == nil && task.Status == knowledge.TaskDone {
		return errors.New("This task is done, so there is nothing to approve.")
	}
	_, err := e.Knowledge().Approve(knowledge.User, id, digest)
	return err
}

// CancelTask sets a task aside. Its files, its branch and its worktree stay.
func (e *Engine) CancelTask(id string) error {
	if _, live := e.executor(id); live {
		return errors.New("This task is being carried out. Pause or stop it first.")
	}
	_, err := e.Knowledge().UpdateTask(knowledge.User, id, func(task *knowledge.Task) error {
		if task.Status == knowledge.TaskDone {
			return errors.New("This task is done, so there is nothing to cancel.")
		}
		task.Status, task.Approval = knowledge.TaskCancelled, nil
		return nil
	})
	return err
}

// ReopenTask takes a cancellation back. The plan needs a new approval.
func (e *Engine) ReopenTask(id string) error {
	_, err := e.Knowledge().UpdateTask(knowledge.User, id, func(task *knowledge.Task) error {
		switch {
		case task.Status != knowledge.TaskCancelled:
		case task.Branch == "":
			task.Status = knowledge.TaskDraft
		default:
			task.Status = knowledge.TaskPaused
		}
		return nil
	})
	return err
}

// StepDiffs returns what a step's commit changed. A file that is binary, or past the limit, has no hunks.
func (e *Engine) StepDiffs(ctx context.Context, id, step string) ([]event.Diff, error) {
	progress, err := e.Knowledge().Progress(id)
	if err != nil {
		return nil, err
	}
	commit := progress.Step(step).Commit
	if commit == "" {
		return nil, errors.New("This step has no commit.")
	}
	repository, err := git.Open(ctx, e.project().Root())
	if err != nil {
		return nil, err
	}
	patches, _, err := repository.Patches(ctx, git.PatchQuery{Commit: commit})
	diffs, room := []event.Diff{}, maxStepDiffBytes
	for _, patch := range patches {
		header, hunks, isText := strings.Cut(patch.Text, "\n@@")
		diff := event.Diff{
			Path: patch.Path, From: patch.From, Added: patch.Added, Removed: patch.Removed,
			Created: strings.Contains(header, "\nnew file mode"), Deleted: strings.Contains(header, "\ndeleted file mode"),
		}
		if isText && len(hunks) <= room {
			diff.Unified, room = "@@"+hunks, room-len(hunks)
		}
		diffs = append(diffs, diff)
	}
	return diffs, err
}
