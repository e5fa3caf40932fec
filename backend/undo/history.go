package undo

import (
	"time"

	"transom/backend/event"
)

// stepTypes are the events that tell which step a call belongs to, and historyTypes all that a history reads.
var (
	stepTypes = []event.Type{
		event.UserMessage{}.Type(), event.RequestSent{}.Type(), event.ToolStarted{}.Type(), event.Rewound{}.Type(), event.SkillCommandsStarted{}.Type(),
		event.AgentAssigned{}.Type(), event.ChildStarted{}.Type(),
	}
	historyTypes = append([]event.Type{
		event.PermissionRequested{}.Type(), event.PermissionDecided{}.Type(), event.ToolResult{}.Type(), event.EditStarted{}.Type(),
		event.FileSeen{}.Type(), event.FilesChanged{}.Type(), event.ChangesReviewed{}.Type(), event.SecretRedacted{}.Type(), event.ChildEnded{}.Type(),
	}, stepTypes...)
)

// history is what a session's events say about its files.
type history struct {
	session string
	head    int64
	// spine has the user's messages, the requests, the starts of skills' commands and the rewinds.
	spine   []event.Event
	calls   []*call
	callsBy map[[2]string]*call
	records []*record
	// verdicts are the user's reviews, of which kept has the hunks up to verdictsRead.
	verdicts     []event.Event
	verdictsRead int
	kept         map[string]bool
	// reviewed has each path as the last review found it.
	reviewed map[string]summary

	request event.RequestSent
	// step is the one that calls belong to. A skill's commands belong to the request that follows them.
	step    int
	message string
	// messageBefore has the user's message that was in force before each event of the spine.
	messageBefore map[int64]string
	// editing has, for each caller, the writes of its call that is running.
	editing map[string][]*edit

	children   map[string]*child
	childOrder []string
	// parent is set in a sub-agent's history, and starts has the times that each child was set to work.
	parent string
	starts map[string][]*call
}

// call is a tool call, with the step that made it.
type call struct {
	id      string
	eventID int64
	time    time.Time
	step    int
	model   string
	message string

	intent   event.Intent
	ruling   *event.Ruling
	decision *event.PermissionDecided
	started  bool
	outcome  event.Outcome
	edits    []*edit
	// diffs are what the call meant to write. They are dropped once a checkpoint tells.
	diffs []event.Diff
}

func newHistory(session string) *history {
	return &history{
		session: session, callsBy: map[[2]string]*call{}, kept: map[string]bool{}, reviewed: map[string]summary{}, messageBefore: map[int64]string{},
		editing: map[string][]*edit{}, children: map[string]*child{}, starts: map[string][]*call{},
	}
}

// apply adds an event. Of a fork's past in another folder, only the conversation counts.
func (h *history) apply(e event.Event, ranHere bool) {
	if by := h.children[e.Session]; by != nil {
		if ranHere {
			h.applyOfChild(e, by)
		}
		return
	}
	h.head = e.ID
	switch data := e.Data.(type) {
	case event.AgentAssigned:
		h.parent = data.Parent
	case event.ChildStarted:
		h.starts[data.Child] = append(h.starts[data.Child], &call{id: data.CallID, eventID: e.ID, step: h.step, message: h.message})
	case event.UserMessage:
		h.extendSpine(e)
		h.message = data.Text
	case event.RequestSent:
		h.extendSpine(e)
		h.request, h.step = data, data.Step
	case event.SkillCommandsStarted:
		h.extendSpine(e)
		h.step = h.request.Step + 1
	case event.Rewound:
		if h.extendSpine(e); data.Conversation {
			h.message = h.messageBefore[data.From]
		}
	}
	if ranHere {
		h.applyToCalls(e)
		h.applyToRecords(e)
	}
}

func (h *history) extendSpine(e event.Event) {
	h.spine, h.messageBefore[e.ID] = append(h.spine, e), h.message
}

func (h *history) applyToCalls(e event.Event) {
	switch data := e.Data.(type) {
	case event.PermissionRequested:
		h.call(e, data.CallID).declare(data.Intent)
	case event.PermissionDecided:
		h.call(e, data.CallID).decision = &data
	case event.ToolStarted:
		c := h.call(e, data.CallID)
		c.declare(data.Intent)
		c.eventID, c.time, c.ruling, c.started, c.diffs = e.ID, e.Time, data.Ruling, true, data.Intent.Diffs()
	case event.ToolResult:
		c := h.call(e, data.CallID)
		c.outcome, h.editing[h.caller(e)] = data.Outcome, nil
		if data.Ruling != nil && data.Intent != nil {
			c.ruling = data.Ruling
			c.declare(*data.Intent)
		}
		if c.intent.Summary == "" {
			c.intent.Summary = data.Display.Summary
		}
	}
}

func (h *history) applyToRecords(e event.Event) {
	added := &record{event: e, step: h.step}
	switch data := e.Data.(type) {
	case event.FileSeen:
		for _, written := range h.editing[h.caller(e)] {
			if written.Path == data.Path {
				written.version = data.Version
			}
		}
		return
	case event.EditStarted:
		added.call, added.edit = h.call(e, data.CallID), &edit{EditStarted: data}
		added.call.edits = append(added.call.edits, added.edit)
		h.editing[h.caller(e)] = added.call.edits
	case event.FilesChanged:
		added.call, added.set, added.uncovered = h.call(e, data.CallID), data.Changes, data.Uncovered
		if c := added.call; data.Changes.Count > 0 {
			for _, written := range c.edits {
				written.superseded, c.diffs = true, nil
			}
		}
	case event.Rewound:
		added.set = data.Changes
	case event.ChangesReviewed:
		added.set, h.verdicts = data.Changes, append(h.verdicts, e)
	default:
		return
	}
	h.records = append(h.records, added)
}

// call returns the call with this id, which begins with e if it is new.
func (h *history) call(e event.Event, id string) *call {
	key := [2]string{h.caller(e), id}
	if h.callsBy[key] == nil {
		c := &call{id: id, eventID: e.ID, time: e.Time, step: h.step, model: h.request.Model, message: h.message}
		if by := h.children[e.Session]; by != nil {
			c.model = by.model
		}
		h.callsBy[key], h.calls = c, append(h.calls, c)
	}
	return h.callsBy[key]
}

func (c *call) declare(intent event.Intent) {
	c.intent, c.intent.Diff, c.intent.Parts = intent, nil, nil
}

// mayChangeAnything reports whether the call ran a command or a server's tool that is not known to only read.
func (c *call) mayChangeAnything() bool {
	return c.started && (c.actsOnServer() || c.intent.Effect == event.EffectRun && (c.ruling == nil || c.ruling.By != event.ByNature))
}

func (c *call) actsOnServer() bool { return c.intent.Effect == event.EffectCall && !c.intent.Harmless }
