package session

import "transom/backend/event"

// Modes is the session's mode, which is empty until it has left Work, and its active task.
type Modes struct {
	Mode event.WorkMode
	Task string
}

func (m *Modes) apply(e event.Event) {
	if changed, ok := e.Data.(event.ModeChanged); ok {
		m.Mode, m.Task = changed.Mode, changed.Task
	}
}
