package knowledge

import (
	"cmp"
	"errors"
	"fmt"

	"transom/backend/workspace"
)

// digestOf covers all that tells a worker what to do, or names a command to run. Layout, comments and unknown members don't count.
func digestOf(task Task, plan Plan, design Design) string {
	return workspace.Version([]byte(canonical([]string{task.Title, task.Intent}) + canonical(plan) + canonical(design)))
}

// digest is that of a task with its plan and design as they are on disk.
func (s *Store) digest(id string, task Task) (string, error) {
	plan, planErr := s.Plan(id)
	design, designErr := s.Design(id)
	return digestOf(task, plan, design), cmp.Or(planErr, designErr)
}

func approvalError(id string, task Task, digest string) error {
	switch {
	case task.Approval == nil:
		return explained{fmt.Sprintf("The plan of %s is not approved. Read it, and approve it.", id), ErrNotApproved}
	case task.Approval.Digest != digest:
		return explained{fmt.Sprintf("The plan of %s has changed since it was approved. Read it, and approve it again.", id), ErrNotApproved}
	}
	return nil
}

// CheckApproved fails with ErrNotApproved, or a file's fault, unless the user approved the task as it is now.
func (s *Store) CheckApproved(id string) error {
	task, err := s.Task(id)
	digest, digestErr := s.digest(id, task)
	return cmp.Or(err, digestErr, approvalError(id, task, digest))
}

// Approve binds the user's approval to the task's title, intent, plan and design. Seen, unless empty, is the digest of what
// the user was shown. A running or paused task keeps its status, and so does a finished one whose plan is unchanged.
func (s *Store) Approve(by Actor, id, seen string) (approved Task, err error) {
	if by.Kind != ByUser {
		return approved, errors.New("Only the user can approve a plan.")
	}
	err = s.changing(by, func(c *change) error {
		if _, err := c.Task(id); err != nil {
			return err
		}
		for _, name := range []string{inTask(id, planFile), inTask(id, designFile)} {
			file, _ := c.readText(name)
			c.notice(name, file)
		}
		approved, err = update(c, inTask(id, taskFile), func(task *Task) error { return c.approve(task, seen) })
		return err
	})
	return approved, err
}

func (c *change) approve(task *Task, seen string) error {
	plan, planErr := c.Plan(task.ID)
	design, designErr := c.Design(task.ID)
	digest := digestOf(*task, plan, design)
	switch err := cmp.Or(planErr, designErr); {
	case err != nil:
		return err
	case seen != "" && seen != digest:
		return explained{"The plan has changed since it was shown. Read it again before you approve it.", ErrStale}
	case len(plan.Steps) == 0:
		return errors.New("The plan has no steps. Add one before you approve it.")
	}
	again := task.Approval != nil && task.Approval.Digest == digest
	if !again {
		task.Approval = &PlanApproval{Digest: digest, At: now()}
	}
	if task.Status != TaskRunning && task.Status != TaskPaused && (task.Status != TaskDone || !again) {
		task.Status = TaskApproved
	}
	return nil
}

// UpdateTask changes task.json. It can withdraw an approval but not give one, and only an approved task can be set to run.
func (s *Store) UpdateTask(by Actor, id string, edit func(*Task) error) (updated Task, err error) {
	err = s.changing(by, func(c *change) error {
		if err := c.checkTask(id); err != nil {
			return err
		}
		updated, err = update(c, inTask(id, taskFile), func(task *Task) error { return c.editTask(id, task, edit) })
		return err
	})
	return updated, err
}

func (c *change) editTask(id string, task *Task, edit func(*Task) error) error {
	if task.Revision == NoFile {
		return missingTaskFile(id)
	}
	old := *task
	if old.Approval != nil {
		task.Approval = new(*old.Approval)
	}
	if err := edit(task); err != nil {
		return err
	}
	if task.Revision != "" && task.Revision != old.Revision {
		return stale(inTask(id, taskFile))
	}
	if task.Approval != nil {
		task.Approval = old.Approval
	}
	if task.Status == TaskDraft && old.Status != TaskDraft {
		task.Approval = nil
	}
	if err := Validate(task); err != nil {
		return err
	}
	digest, unread := c.digest(id, *task)
	unapproved := approvalError(id, *task, digest)
	if task.Status != old.Status && (task.Status == TaskApproved || task.Status == TaskRunning) {
		return cmp.Or(unread, unapproved)
	}
	if task.Status == TaskApproved && unread == nil && unapproved != nil {
		task.Status, task.Approval = TaskDraft, nil
	}
	return nil
}

// reviewApproval makes a draft of an approved task whose plan has changed. A crash before it does no harm, since the digest decides.
func (c *change) reviewApproval(id string) error {
	if task, _, fault := load[Task](c.Store, inTask(id, taskFile)); fault == nil && task.Status == TaskApproved {
		_, err := update(c, inTask(id, taskFile), func(task *Task) error {
			return c.editTask(id, task, func(*Task) error { return nil })
		})
		return err
	}
	return nil
}
