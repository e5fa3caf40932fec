package engine

import (
	"cmp"
	"errors"
	"fmt"

	"transom/backend/event"
	"transom/backend/session"
)

var errModeOfChild = errors.New("A sub-agent has the mode of the session that started it. Change it there.")

// SessionMode is a session's mode and active task. Notice says why the mode is not the one that was asked for.
type SessionMode struct {
	Mode   event.WorkMode `json:"mode"`
	Task   string         `json:"task"`
	Title  string         `json:"title"`
	Notice string         `json:"notice"`
}

func shownMode(modes session.Modes, notice string) SessionMode {
	return SessionMode{Mode: cmp.Or(modes.Mode, event.ModeWork), Task: modes.Task, Notice: notice}
}

func (e *Engine) titled(shown SessionMode) SessionMode {
	if task, err := e.Knowledge().Task(shown.Task); err == nil {
		shown.Title = task.Title
	}
	return shown
}

// Mode returns a session's mode.
func (e *Engine) Mode(id string) (SessionMode, error) {
	modes, err := e.modesOf(id)
	return e.titled(shownMode(modes, "")), err
}

// TaskOf is a session's active task, or the one that it has shelved for Work.
func (e *Engine) TaskOf(id string) (string, error) {
	modes, err := e.modesOf(id)
	return cmp.Or(modes.Task, modes.Shelved), err
}

// modesOf does not take the engine's lock.
func (e *Engine) modesOf(id string) (session.Modes, error) {
	if kept := e.blankMode(); kept.Session == id {
		return session.Modes{Mode: kept.Mode}, nil
	}
	events, err := e.options.Store.EventsOfTypes(id, 0, event.ModeChanged{}.Type(), event.TaskWritten{}.Type(), event.ExecutionDone{}.Type())
	return session.Replay(events).Modes, err
}

// planning is asked before every call, and errs on the side of changing nothing.
func (e *Engine) planning(id string) bool {
	if active := e.running(id); active != nil {
		return active.log.State().Mode == event.ModePlan
	}
	modes, err := e.modesOf(id)
	return err != nil || modes.Mode == event.ModePlan
}

// SetMode changes the mode and starts nothing, so the user may pass through Execute. The task stays, and is back after Work.
func (e *Engine) SetMode(id string, mode event.WorkMode) (SessionMode, error) {
	if err := e.inheritMode(id); err != nil {
		return SessionMode{}, err
	}
	return e.EnterMode(id, mode, "")
}

// EnterMode is SetMode for a client that has no blank session. A task that is named becomes the active one.
func (e *Engine) EnterMode(id string, mode event.WorkMode, task string) (SessionMode, error) {
	return e.changeMode(id, func(now session.Modes) (event.ModeChanged, error) {
		task = cmp.Or(task, now.Task, now.Shelved)
		switch mode {
		case event.ModeWork:
			return event.ModeChanged{Mode: mode}, nil
		case event.ModePlan:
			if _, err := e.Knowledge().Dossier(task); err != nil {
				task = "" // it has been deleted
			}
		case event.ModeExecute:
			if err := e.executable(task); err != nil {
				return event.ModeChanged{Mode: event.ModeWork, Notice: err.Error()}, nil //nolint:nilerr // the notice tells of it
			}
		default:
			return event.ModeChanged{}, fmt.Errorf("%q is not a mode. Use work, plan or execute.", mode)
		}
		return event.ModeChanged{Mode: mode, Task: task}, nil
	})
}

// ChooseTask makes a task the active one, or none. From Work it leads to Execute if the task is ready, and else to Plan.
func (e *Engine) ChooseTask(id, task string) (SessionMode, error) {
	if err := e.inheritMode(id); err != nil {
		return SessionMode{}, err
	}
	return e.changeMode(id, func(now session.Modes) (event.ModeChanged, error) {
		if _, err := e.Knowledge().Dossier(task); err != nil && task != "" {
			return event.ModeChanged{}, err
		}
		if now.Mode != event.ModePlan && e.executable(task) == nil {
			return event.ModeChanged{Mode: event.ModeExecute, Task: task}, nil
		}
		return event.ModeChanged{Mode: event.ModePlan, Task: task}, nil
	})
}

func (e *Engine) changeMode(id string, decide func(session.Modes) (event.ModeChanged, error)) (shown SessionMode, err error) {
	if e.role(id) != nil {
		return shown, errModeOfChild
	}
	err = e.withLog(id, func(log *session.Log, running bool) error {
		now, err := e.modesOf(id)
		if err != nil {
			return err
		}
		change, err := decide(now)
		if err != nil {
			return err
		}
		was, state := shownMode(now, ""), log.State()
		shown = shownMode(now.After(change), change.Notice)
		switch {
		case shown == was:
			return nil
		case state.Dir == "" && change.Task == "" && e.blankMode().Session == id:
			return e.keepBlankMode(blankMode{Session: id, Mode: change.Mode})
		case running && state.Job == event.JobExecute && change.Mode == event.ModePlan:
			e.runs[id].stop() // its worker could change nothing from here on
		}
		return e.recordMode(log, change)
	})
	return e.titled(shown), err
}

// recordMode names a session that begins with a task after it.
func (e *Engine) recordMode(log *session.Log, change event.ModeChanged) error {
	blank := log.State().Dir == ""
	if err := cmp.Or(e.settleMode(log), log.Append(change)); err != nil || !blank {
		return err
	}
	task, _ := e.Knowledge().Task(change.Task)
	_ = e.options.Store.SuggestTitle(log.ID(), session.TitleOf(cmp.Or(task.Title, "/"+string(change.Mode)))) // it does without
	return nil
}
