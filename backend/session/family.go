package session

import "transom/backend/event"

// Family is the part of the state that sub-agents make.
type Family struct {
	// Role is nil unless the session is a sub-agent's.
	Role *event.AgentAssigned
}

func (f *Family) apply(e event.Event) {
	if assigned, ok := e.Data.(event.AgentAssigned); ok {
		f.Role = &assigned
	}
}
