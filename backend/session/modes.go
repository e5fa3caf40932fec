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
	// Finished is the task that was done last.
	Finished string
	// InHand is the step that the open run is at.
	InHand event.PlanStep
	// Pausing and MayCommitAll are what the user has said to the open run.
	Pausing, MayCommitAll bool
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
		m.Finished = data.Task
		if cmp.Or(m.Task, m.Shelved) == data.Task {
			m.Task, m.Shelved = "", ""
		}
	case event.PauseRequested:
		m.Pausing = true
	case event.CommitAllowed:
		m.MayCommitAll = true
	case event.StepBegun:
		m.InHand = data.PlanStep
	case event.RunStarted:
		m.InHand, m.Pausing, m.MayCommitAll = event.PlanStep{}, false, false
	}
}

// After returns the modes after a change. Work has no active task, and shelves the one that the change names or ends.
func (m Modes) After(change event.ModeChanged) Modes {
	shelved := cmp.Or(change.Task, m.Task, m.Shelved)
	if m.Mode, m.Task, m.Shelved = change.Mode, change.Task, ""; change.Mode == event.ModeWork {
		m.Task, m.Shelved = "", shelved
	}
	return m
}

// Opening is how a run begins in this mode.
func (m Modes) Opening() event.RunStarted {
	if m.Mode == event.ModeExecute {
		return event.RunStarted{Job: event.JobExecute}
	}
	return event.RunStarted{}
}
