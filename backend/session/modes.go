package session

import (
	"cmp"

	"transom/backend/event"
)

// Modes is the session's mode, which is empty until it has left Work, and its active task.
type Modes struct {
	Mode event.WorkMode
	Task string
	// Shelved is the task that was active before Work, and is again after it.
	Shelved string
	// Pausing is set once the user has asked the open run to pause.
	Pausing bool
}

func (m *Modes) apply(e event.Event) {
	switch data := e.Data.(type) {
	case event.ModeChanged:
		*m = m.After(data)
	case event.TaskWritten:
		if m.Mode == event.ModePlan {
			m.Task = data.Task
		}
	case event.ExecutionDone:
		m.Task, m.Shelved = "", ""
	case event.PauseRequested:
		m.Pausing = true
	case event.RunStarted:
		m.Pausing = false
	}
}

// After returns the modes after a change. Work has no active task, and shelves the one that the change names or ends.
func (m Modes) After(change event.ModeChanged) Modes {
	if change.Mode == event.ModeWork {
		return Modes{Mode: change.Mode, Shelved: cmp.Or(change.Task, m.Task, m.Shelved), Pausing: m.Pausing}
	}
	return Modes{Mode: change.Mode, Task: change.Task, Pausing: m.Pausing}
}

// Opening is how a run begins in this mode.
func (m Modes) Opening() event.RunStarted {
	if m.Mode == event.ModeExecute {
		return event.RunStarted{Job: event.JobExecute}
	}
	return event.RunStarted{}
}
