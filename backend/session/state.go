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
	Context
	Conversation
	Skills
	Family
	Modes
	Todos
	Topic
	Wording
	Job         event.Job
	Dir         string
	Running     bool
	CompactOnly bool
	Steps       int
	// Usage and LastText are those of the latest run.
	Usage    event.Usage
	LastText string
	Queue    []Queued

	head      int64
	openCalls []event.ToolCall
	// callIntents has every call id, with its intent once that is known.
	callIntents map[string]callIntent
	// tail has the sections that this epoch has recorded.
	tail []event.Section
}

type callIntent struct {
	event.Intent
	started bool
}

// Replay returns the state after events.
func Replay(events []event.Event) *State {
	state := &State{callIntents: map[string]callIntent{}}
	for _, e := range events {
		state.apply(e)
	}
	return state
}

// apply never writes into a slice, so a copy of the state stays as it was.
func (s *State) apply(e event.Event) {
	s.head = e.ID
	s.Context.apply(e, s.Steps)
	s.Conversation.apply(e)
	s.Skills.apply(e, s.Dir)
	s.Family.apply(e)
	s.Modes.apply(e)
	s.Todos.apply(e)
	s.Topic.apply(e)
	s.Wording.apply(e)
	if last, ok := e.Data.(event.Concluder); ok {
		s.LastText = last.Conclusion()
	}
	switch data := e.Data.(type) {
	case event.SessionStarted:
		s.Dir = data.Dir
	case event.RunStarted:
		s.Running, s.CompactOnly, s.Job, s.Usage, s.LastText = true, data.CompactOnly, data.Job, event.Usage{}, ""
	case event.RunEnded:
		s.Running = false
	case event.MessageQueued:
		s.Queue = append(s.Queue, Queued{ID: e.ID, MessageQueued: data})
	case event.UserMessage:
		s.dequeue(data.QueuedID)
	case event.MessageWithdrawn:
		s.dequeue(data.QueuedID)
	case event.EpochStarted:
		s.tail = nil
	case event.TailObserved:
		for _, section := range data.Sections {
			s.tail = append(without(s.tail, sameSection(section)), section)
		}
	case event.RequestSent:
		s.Steps = data.Step
	case event.SummaryReceived:
		s.Usage = s.Usage.Add(data.Usage)
	case event.AssistantMessage:
		s.applyReply(data)
	case event.SkillCommandsStarted:
		s.applyReply(event.AssistantMessage{Calls: data.Calls})
	case event.ChecksStarted:
		s.applyReply(event.AssistantMessage{Calls: data.Calls})
	case event.MergeStarted: // it comes while the call that started its worker is open
		s.openCalls, s.callIntents[data.Call.ID] = append(slices.Clip(s.openCalls), data.Call), callIntent{}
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
		s.callIntents[call.ID] = callIntent{}
	}
}

func (s *State) applyToolEvent(payload event.Payload) {
	switch data := payload.(type) {
	case event.ToolStarted:
		s.callIntents[data.CallID] = callIntent{Intent: data.Intent, started: true}
	case event.PermissionRequested:
		s.callIntents[data.CallID] = callIntent{Intent: data.Intent}
	case event.ToolResult:
		s.openCalls = without(s.openCalls, func(call event.ToolCall) bool { return call.ID == data.CallID })
	case event.QuestionAsked:
		s.LastText = data.Message
	}
}

// HasSection reports whether this epoch has recorded a section of the tail.
func (s *State) HasSection(section event.Section) bool {
	return slices.ContainsFunc(s.tail, sameSection(section))
}

// Section returns the text that this epoch last recorded for a section.
func (s *State) Section(name string) string {
	if i := slices.IndexFunc(s.tail, sameSection(event.Section{Name: name})); i >= 0 {
		return s.tail[i].Text
	}
	return ""
}

// TailChanges returns the sections that differ from those recorded, and empty ones for those that are gone.
func (s *State) TailChanges(sections []event.Section) []event.Section {
	changed := without(sections, func(section event.Section) bool {
		return slices.Contains(s.tail, section) || section.Text == "" && !s.HasSection(section)
	})
	for _, old := range s.tail {
		if old.Text != "" && !slices.ContainsFunc(sections, sameSection(old)) {
			changed = append(changed, event.Section{Name: old.Name, Path: old.Path})
		}
	}
	return changed
}

func sameSection(a event.Section) func(event.Section) bool {
	return func(b event.Section) bool { return a.Name == b.Name && a.Path == b.Path }
}

func (s *State) dequeue(id int64) {
	s.Queue = without(s.Queue, func(queued Queued) bool { return queued.ID == id })
}

func without[Item any](items []Item, drop func(Item) bool) []Item {
	return slices.DeleteFunc(slices.Clone(items), drop)
}
