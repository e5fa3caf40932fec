// Package session is a session's log while one process drives it, and the state that its events add up to.
package session

import (
	"slices"

	"transom/backend/event"
)

// Queued is a message that waits for its turn.
type Queued struct {
	ID int64
	event.MessageQueued
}

// State is what the events so far add up to.
type State struct {
	Dir     string
	Running bool
	Steps   int
	// Epoch is nil before the first request.
	Epoch *event.EpochStarted
	// Usage and LastText are those of the latest run.
	Usage    event.Usage
	LastText string
	Queue    []Queued
	Notebook string
	OpenDirs []string

	head      int64
	openCalls []event.ToolCall
	// callStarted has every call id, and says whether that call got past the gate.
	callStarted map[string]bool
	seen        map[string]string
	tail        map[string]string
}

// Replay returns the state after events.
func Replay(events []event.Event) *State {
	state := &State{callStarted: map[string]bool{}, seen: map[string]string{}, tail: map[string]string{}}
	for _, e := range events {
		state.apply(e)
	}
	return state
}

// apply never writes into a slice, so a copy of the state stays as it was.
func (s *State) apply(e event.Event) {
	s.head = e.ID
	switch data := e.Data.(type) {
	case event.SessionStarted:
		s.Dir = data.Dir
	case event.RunStarted:
		s.Running, s.Usage, s.LastText = true, event.Usage{}, ""
	case event.RunEnded:
		s.Running = false
	case event.MessageQueued:
		s.Queue = append(s.Queue, Queued{ID: e.ID, MessageQueued: data})
	case event.UserMessage:
		s.dequeue(data.QueuedID)
	case event.MessageWithdrawn:
		s.dequeue(data.QueuedID)
	case event.EpochStarted:
		s.Epoch = &data
	case event.TailObserved:
		for _, section := range data.Sections {
			s.tail[section.Name] = section.Text
		}
	case event.RequestSent:
		s.Steps = data.Step
	case event.AssistantMessage:
		s.applyReply(data)
	default:
		s.applyToolEvent(data)
	}
}

func (s *State) applyReply(reply event.AssistantMessage) {
	s.Usage, s.openCalls = s.Usage.Add(reply.Usage), reply.Calls
	if reply.Text != "" {
		s.LastText = reply.Text
	}
	for _, call := range reply.Calls {
		s.callStarted[call.ID] = false
	}
}

func (s *State) applyToolEvent(payload event.Payload) {
	switch data := payload.(type) {
	case event.ToolStarted:
		s.callStarted[data.CallID] = true
	case event.ToolResult:
		s.openCalls = without(s.openCalls, func(call event.ToolCall) bool { return call.ID == data.CallID })
	case event.QuestionAsked:
		s.LastText = data.Message
	case event.FileSeen:
		s.seen[data.Path] = data.Version
	case event.NotebookUpdated:
		s.Notebook = data.Content
	case event.DirectoryToggled:
		s.OpenDirs = without(s.OpenDirs, func(dir string) bool { return dir == data.Path })
		if data.Open {
			s.OpenDirs = append(s.OpenDirs, data.Path)
		}
	}
}

func (s *State) dequeue(id int64) {
	s.Queue = without(s.Queue, func(queued Queued) bool { return queued.ID == id })
}

func without[Item any](items []Item, drop func(Item) bool) []Item {
	return slices.DeleteFunc(slices.Clone(items), drop)
}
