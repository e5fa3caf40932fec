package transfer

import (
	"slices"

	"transom/backend/event"
)

// work is what sub-agents, modes and contests have left open in a line.
type work struct {
	assigned           bool
	children, contests []string
	mode               event.WorkMode
	hasTask            bool
}

func (w *work) follow(payload event.Payload) {
	without := func(ids []string, id string) []string {
		return slices.DeleteFunc(ids, func(each string) bool { return each == id })
	}
	switch data := payload.(type) {
	case event.AgentAssigned:
		w.assigned = true
	case event.ChildStarted:
		w.children = append(w.children, data.Child)
	case event.ChildEnded:
		w.children = without(w.children, data.Child)
	case event.ContestStarted:
		w.contests = append(w.contests, data.Contest)
	case event.ContestDecided:
		w.contests = without(w.contests, data.Contest)
	case event.ModeChanged:
		w.mode, w.hasTask = data.Mode, data.Task != ""
	case event.TaskWritten:
		w.hasTask = true
	}
}

// closing ends a contest, whose worktrees stayed behind, and leaves a mode in which the next message would work on a task here.
func (w *work) closing() (payloads []event.Payload) {
	for _, id := range w.children {
		payloads = append(payloads, event.ChildEnded{Child: id, Status: event.StatusCancelled})
	}
	for _, id := range w.contests {
		payloads = append(payloads, event.ContestDecided{Contest: id})
	}
	if w.mode == event.ModeExecute || w.mode == event.ModePlan && w.hasTask {
		payloads = append(payloads, event.ModeChanged{Mode: event.ModeWork})
	}
	return payloads
}
