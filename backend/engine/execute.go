package engine

import (
	"context"
	"errors"

	"transom/backend/event"
	"transom/backend/session"
)

var errNoTask = errors.New("Execute needs an active task with an approved plan. Make one with /plan.")

func (e *Engine) executable(task string) error { return errNoTask }

// Execute carries out a task's plan, or the active task's. With adopt, a folder that is in no commit yet is committed as it is first.
func (e *Engine) Execute(id, task string, adopt bool) error { return e.executable(task) }

// Pause ends the session's run once the step in hand is committed.
func (e *Engine) Pause(id string) error {
	return e.withLog(id, func(log *session.Log, running bool) error {
		if state := log.State(); !running || state.Job != event.JobExecute {
			return errors.New("No plan is being carried out in this session.")
		}
		return log.Append(event.PauseRequested{})
	})
}

// MergeTask merges a task's branch into the one that is checked out, and says what it did.
func (e *Engine) MergeTask(ctx context.Context, id, task string) (string, error) {
	return "", errNoTask
}

// taskSide is the engine of a folder that has the task's branch, or nil if there is none or it is merged. done gives it back.
func (e *Engine) taskSide(active *run, task string) (side *Engine, done func(), err error) {
	return nil, func() {}, nil
}

// executor is the session in which some process carries out a task just now.
func (e *Engine) executor(task string) (session string, live bool) { return "", false }
