package cli

import (
	"fmt"
	"slices"

	"transom/backend/event"
)

var childMarks = map[event.Status]string{event.StatusDone: "✓", event.StatusCancelled: "–", event.StatusNeedsInput: "?"}

// show tells an event. A sub-agent's lines begin with its label, since several may be at work.
func (p *progress) show(e event.Event, ofChild bool) {
	if ofChild {
		if p.prefix = p.labels[e.Session].prefix(); p.prefix == "" {
			return
		}
		defer func() { p.prefix = "" }()
	}
	switch data := e.Data.(type) {
	case event.ChildStarted:
		started := p.label(data, p.labels[e.Session].depth+1)
		if data.CallID != "" {
			p.spawns[e.Session+" "+data.CallID] = true
		}
		p.line("→ %s: %s", started.name, oneLine(data.Title))
	case event.ChildEnded:
		p.childEnded(data)
	case event.ToolResult:
		if !p.spawns[e.Session+" "+data.CallID] {
			p.event(data)
		}
	case event.AssistantMessage:
		if !ofChild {
			p.event(data)
		}
	default:
		p.event(data)
	}
}

// label tells a sub-agent from the others of its kind.
type label struct {
	name  string
	depth int
}

func (l label) prefix() string {
	if l.name == "" {
		return ""
	}
	return fmt.Sprintf("%*s[%s] ", 2*l.depth, "", l.name)
}

func (p *progress) label(started event.ChildStarted, depth int) label {
	if p.labels == nil {
		p.labels, p.spawns = map[string]label{}, map[string]bool{}
	}
	if _, known := p.labels[started.Child]; !known {
		p.labels[started.Child] = label{fmt.Sprintf("%s %d", oneLine(started.Agent), len(p.labels)+1), depth}
	}
	return p.labels[started.Child]
}

func (p *progress) childEnded(ended event.ChildEnded) {
	name := p.labels[ended.Child].name
	if name == "" {
		return // a process that died had started it
	}
	mark, known := childMarks[ended.Status]
	if !known {
		mark = "✗"
	}
	detail := ""
	if ended.Problem != nil {
		detail = ". " + oneLine(ended.Problem.Cause)
	}
	p.line("%s %s (session %s, %.1f s): %s%s", mark, name, ended.Child, float64(ended.DurationMs)/1000, ended.Status, detail)
}

// turns puts questions to the user one at a time, and holds back all else meanwhile, so that it is clear what is asked.
type turns struct {
	asked   *event.Event
	waiting []event.Event
}

// take returns the events to show now. If the last is to be answered, asked is set to it.
func (t *turns) take(e event.Event) (due []event.Event, asks bool) {
	if t.waiting = append(t.waiting, e); t.asked != nil && !settles(e, *t.asked) {
		return nil, false
	}
	for t.asked = nil; len(t.waiting) > 0 && t.asked == nil; t.waiting = t.waiting[1:] {
		next := t.waiting[0]
		if due = append(due, next); askedCall(next) != "" && !slices.ContainsFunc(t.waiting[1:], func(later event.Event) bool { return settles(later, next) }) {
			t.asked = &next
		}
	}
	return due, t.asked != nil
}

func askedCall(e event.Event) string {
	switch data := e.Data.(type) {
	case event.PermissionRequested:
		return data.CallID
	case event.QuestionAsked:
		return data.CallID
	}
	return ""
}

func settles(e, question event.Event) bool {
	var callID string
	switch data := e.Data.(type) {
	case event.PermissionDecided:
		callID = data.CallID
	case event.QuestionAnswered:
		callID = data.CallID
	case event.ToolResult:
		callID = data.CallID
	case event.RunEnded:
		callID = askedCall(question)
	}
	return e.Session == question.Session && callID == askedCall(question)
}
