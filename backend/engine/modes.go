package engine

import (
	"cmp"
	"fmt"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/tool"
)

// SessionMode is a session's mode and active task. Notice says why the mode is not the one that was asked for.
type SessionMode struct {
	Mode   event.WorkMode `json:"mode"`
	Task   string         `json:"task"`
	Notice string         `json:"notice"`
}

func shownMode(modes session.Modes, notice string) SessionMode {
	return SessionMode{Mode: cmp.Or(modes.Mode, event.ModeWork), Task: modes.Task, Notice: notice}
}

// Mode returns a session's mode. It takes no lock.
func (e *Engine) Mode(id string) (SessionMode, error) {
	modes, err := e.modesOf(id)
	return shownMode(modes, ""), err
}

func (e *Engine) modesOf(id string) (session.Modes, error) {
	if kept := e.blankMode(); kept.Session == id {
		return kept.Modes, nil
	}
	events, err := e.options.Store.EventsOfTypes(id, 0, event.ModeChanged{}.Type(), event.TaskWritten{}.Type(), event.ExecutionDone{}.Type())
	return session.Replay(events).Modes, err
}

// planning errs on the side of changing nothing.
func (e *Engine) planning(id string) bool {
	modes, err := e.modesOf(id)
	return err != nil || modes.Mode == event.ModePlan
}

// SetMode changes the mode and starts nothing, so the user may pass through Execute. The task stays, and is back after Work.
func (e *Engine) SetMode(id string, mode event.WorkMode) (SessionMode, error) {
	if mode != event.ModeWork && mode != event.ModePlan && mode != event.ModeExecute {
		return SessionMode{}, fmt.Errorf("%q is not a mode. Use work, plan or execute.", mode)
	}
	return e.changeMode(id, func(now session.Modes) (event.ModeChanged, error) {
		return e.entering(mode, cmp.Or(now.Task, now.Shelved)), nil
	})
}

// ChooseTask makes a task the active one, or none. From Work it leads to Execute if the task is ready, and else to Plan.
func (e *Engine) ChooseTask(id, task string) (SessionMode, error) {
	return e.changeMode(id, func(now session.Modes) (event.ModeChanged, error) {
		if now.Mode != event.ModePlan && e.executable(task) == nil {
			return event.ModeChanged{Mode: event.ModeExecute, Task: task}, nil
		}
		return event.ModeChanged{Mode: event.ModePlan, Task: task}, nil
	})
}

// entering is the change that asking for a mode leads to.
func (e *Engine) entering(mode event.WorkMode, task string) event.ModeChanged {
	if mode == event.ModeExecute {
		if err := e.executable(task); err != nil {
			return event.ModeChanged{Mode: event.ModeWork, Notice: err.Error()}
		}
	}
	if mode == event.ModeWork {
		task = ""
	}
	return event.ModeChanged{Mode: mode, Task: task}
}

func (e *Engine) changeMode(id string, decide func(session.Modes) (event.ModeChanged, error)) (shown SessionMode, err error) {
	err = e.withLog(id, func(log *session.Log, _ bool) error {
		now, err := e.modesOf(id)
		if err != nil {
			return err
		}
		change, err := decide(now)
		if err != nil {
			return err
		}
		shown = shownMode(now.After(change), change.Notice)
		if log.State().Dir == "" {
			return e.keepBlankMode(blankMode{id, now.After(change)})
		}
		return cmp.Or(e.settleMode(log), log.Append(change))
	})
	return shown, err
}

func modeCommands() []SlashCommand { return nil }

func (e *Engine) planTools() []tool.Tool { return nil }

func (w *world) modeSection(state session.State) event.Section { return event.Section{Name: "mode"} }
