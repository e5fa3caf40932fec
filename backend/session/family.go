package session

import (
	"slices"

	"transom/backend/event"
)

// Family is the part of the state that sub-agents make.
type Family struct {
	// Role is nil unless the session is a sub-agent's.
	Role *event.AgentAssigned
	// children are those that it has started and not yet seen end.
	children []event.ChildStarted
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
		f.children, f.Delegated = append(slices.Clip(f.children), data), true
	case event.RunStarted:
		f.childUsage = event.Usage{}
	case event.RunEnded:
		f.LastStatus = data.Status
	case event.ChildEnded:
		f.childUsage = f.childUsage.Add(data.Usage)
		f.children = without(f.children, func(open event.ChildStarted) bool { return open.Child == data.Child })
	}
}

// abandoned closes the children that a run leaves open, which only a crash or a fork does.
func (f *Family) abandoned(problem *event.Problem) (payloads []event.Payload) {
	for _, open := range f.children {
		payloads = append(payloads, event.ChildEnded{Child: open.Child, Status: event.StatusCancelled, Problem: problem})
	}
	return payloads
}

// resumable tells the model how to go on with the child of a call that was cut short.
func (f *Family) resumable(callID string) string {
	for _, open := range f.children {
		if open.CallID == callID {
			return " Its sub-agent is " + open.Child + ", which you can resume."
		}
	}
	return ""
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
