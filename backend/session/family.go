package session

import (
	"slices"

	"transom/backend/event"
)

// Family is the part of the state that sub-agents make.
type Family struct {
	// Role is nil unless the session is a sub-agent's.
	Role *event.AgentAssigned
	// Children are the sessions that this one has started and not yet seen end.
	Children []string
	// Delegated is set once it has started one.
	Delegated bool
	// LastStatus is how the latest run ended.
	LastStatus event.Status
	// childUsage is that of the latest run's children.
	childUsage event.Usage
}

func (f *Family) apply(e event.Event) {
	switch data := e.Data.(type) {
	case event.AgentAssigned:
		f.Role = &data
	case event.ChildStarted:
		f.Children, f.Delegated = append(slices.Clip(f.Children), data.Child), true
	case event.RunStarted:
		f.childUsage = event.Usage{}
	case event.RunEnded:
		f.LastStatus = data.Status
	case event.ChildEnded:
		f.childUsage = f.childUsage.Add(data.Usage)
		f.Children = without(f.Children, func(child string) bool { return child == data.Child })
	}
}

// abandoned closes the children that a run leaves open, which only a crash or a fork does.
func (f *Family) abandoned(problem *event.Problem) (payloads []event.Payload) {
	for _, child := range f.Children {
		payloads = append(payloads, event.ChildEnded{Child: child, Status: event.StatusCancelled, Problem: problem})
	}
	return payloads
}

// StartChildRun opens a sub-agent's run, and gives it its role if it is new. The prompt is not the user's, so no hook screens it.
func (l *Log) StartChildRun(role event.AgentAssigned, prompt event.UserMessage) error {
	return l.update(func(state *State) (payloads []event.Payload) {
		if state.Role == nil {
			payloads = append(payloads, role)
		}
		payloads = slices.Concat(payloads, []event.Payload{event.RunStarted{}}, state.Telling())
		if prompt.Text != "" {
			payloads = append(payloads, prompt)
		}
		return payloads
	})
}
