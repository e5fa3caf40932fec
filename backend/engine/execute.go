package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/session"
	"transom/backend/task"
)

// TaskStart asks for a plan to be carried out.
type TaskStart struct {
	// Task is empty for the session's own.
	Task string
	// Guidance is for the worker of the step in hand.
	Guidance string
	// CommitExisting is the user's word that files which are in no commit yet may become the first.
	CommitExisting bool
}

func awaitsUser(cause, remedy string) error {
	return &event.Problem{Code: event.ProblemNeedsUser, Cause: cause, Remedy: remedy}
}

// executable says why a task can't be carried out.
func (e *Engine) executable(id string) error {
	if id == "" {
		remedy := "Make one with /plan."
		if open := e.openTasks(); len(open) > 0 {
			remedy = "Name one, as in /agent " + open[0].ID + ", or make one with /plan."
		}
		return awaitsUser("Execute needs an active task with an approved plan.", remedy)
	}
	dossier, err := e.Knowledge().Dossier(id)
	if err != nil {
		return err
	}
	return task.Ready(dossier)
}

func (e *Engine) openTasks() []knowledge.TaskListing {
	tasks, _ := e.Knowledge().Tasks() // an invalid one is listed, and says what is wrong when it is used
	return slices.DeleteFunc(tasks, func(each knowledge.TaskListing) bool {
		return each.Status == knowledge.TaskDone || each.Status == knowledge.TaskCancelled
	})
}

// ObviousTask is the only task that is not over or, unless one is to be approved, the only one of them that is approved.
func (e *Engine) ObviousTask(approving bool) (string, error) {
	var open, approved []string
	for _, each := range e.openTasks() {
		if open = append(open, each.ID); each.Approved {
			approved = append(approved, each.ID)
		}
	}
	switch {
	case len(open) == 0:
		return "", awaitsUser("This project has no task to carry out.", "Make one with /plan, or `transom run --mode plan`.")
	case len(open) == 1:
		return open[0], nil
	case len(approved) == 1 && !approving:
		return approved[0], nil
	}
	return "", awaitsUser("There are several tasks: "+strings.Join(open[:min(len(open), 20)], ", ")+".", "Name one of them after the command, or with --task.")
}

func (e *Engine) placeOf(id string) task.Place { return task.PlaceOf(e.home, e.project().Root(), id) }

// executor is the session in which some process carries out a task just now.
func (e *Engine) executor(id string) (session string, live bool) {
	if !knowledge.IsID(id) || !e.placeOf(id).IsLocked() {
		return "", false
	}
	progress, _ := e.Knowledge().Progress(id) // it is live all the same
	return progress.Session, true
}

func (e *Engine) busyWith(id string) error {
	where := "elsewhere"
	if other, _ := e.executor(id); other != "" {
		where = "in session " + other
	}
	return &event.Problem{Code: event.ProblemSetup, Cause: fmt.Sprintf("The task %s is being carried out %s.", id, where), Remedy: "Wait for it, or pause it there."}
}

// Execute starts or resumes a task. One that is not ready leads back to Work, and the error says why.
func (e *Engine) Execute(id string, start TaskStart) error {
	if e.role(id) != nil {
		return errModeOfChild
	}
	return e.withLog(id, func(log *session.Log, running bool) error {
		now, err := e.modesOf(id)
		if err != nil {
			return err
		}
		if running {
			return errors.New("The agent is working in this session. Wait for it or stop it, then carry out the plan.")
		}
		wanted := cmp.Or(start.Task, now.Task, now.Shelved)
		if _, live := e.executor(wanted); live {
			return e.busyWith(wanted)
		}
		if unready := e.executable(wanted); unready != nil {
			return cmp.Or(e.fallBack(log, now, unready), unready)
		}
		if now.Mode != event.ModeExecute || now.Task != wanted {
			if err := e.recordMode(log, event.ModeChanged{Mode: event.ModeExecute, Task: wanted}); err != nil {
				return err
			}
		}
		if err := log.StartRun(event.UserMessage{Text: start.Guidance}); err != nil || !start.CommitExisting {
			return err
		}
		return log.Append(event.CommitAllowed{})
	})
}

// fallBack returns to Work with a notice, unless the session is there already.
func (e *Engine) fallBack(log *session.Log, now session.Modes, why error) error {
	switch {
	case shownMode(now, "").Mode == event.ModeWork:
		return nil
	case log.State().Dir == "":
		return e.keepBlankMode(blankMode{Session: log.ID(), Mode: event.ModeWork})
	}
	return e.recordMode(log, event.ModeChanged{Mode: event.ModeWork, Notice: why.Error()})
}

// Pause ends the session's run once the step in hand is committed.
func (e *Engine) Pause(id string) error {
	return e.withLog(id, func(log *session.Log, running bool) error {
		switch state := log.State(); {
		case !running || state.Job != event.JobExecute:
			return errors.New("No plan is being carried out in this session.")
		case state.Pausing:
			return nil
		}
		return log.Append(event.PauseRequested{})
	})
}
