package undo

import (
	"time"

	"transom/backend/checkpoint"
	"transom/backend/event"
)

// stepTypes are the events that tell which step a call belongs to, and historyTypes all that a history reads.
var (
	stepTypes = []event.Type{
		event.UserMessage{}.Type(), event.RequestSent{}.Type(), event.ToolStarted{}.Type(), event.Rewound{}.Type(),
	}
	historyTypes = append([]event.Type{
		event.PermissionRequested{}.Type(), event.PermissionDecided{}.Type(), event.ToolResult{}.Type(), event.EditStarted{}.Type(),
		event.FileSeen{}.Type(), event.FilesChanged{}.Type(), event.ChangesReviewed{}.Type(), event.SecretRedacted{}.Type(),
	}, stepTypes...)
)

// history is what a session's events say about its files.
type history struct {
	session string
	head    int64
	// spine has the user's messages, the requests and the rewinds.
	spine   []event.Event
	calls   []*call
	callsBy map[string]*call
	records []*record
	// verdicts are the user's reviews, of which kept has the hunks up to verdictsRead.
	verdicts     []event.Event
	verdictsRead int
	kept         map[string]bool
	// reviewed has each path as the last review found it.
	reviewed map[string]summary

	request event.RequestSent
	message string
	// messageBefore has the user's message that was in force before each event of the spine.
	messageBefore map[int64]string
	editing       *edit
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
	edit     *edit
	// diff is what the call meant to write. It is dropped once a checkpoint tells.
	diff *event.Diff
}

// record is one change set: a call's, or else that of a rewind or a review.
type record struct {
	event event.Event
	step  int
	call  *call
	set   event.ChangeSet
	// edit stands in for set where a file tool left no checkpoint.
	edit      *edit
	uncovered []event.Uncovered
	changes   []checkpoint.Change
}

func newHistory(session string) *history {
	return &history{session: session, callsBy: map[string]*call{}, kept: map[string]bool{}, reviewed: map[string]summary{}, messageBefore: map[int64]string{}}
}

// apply adds an event. Of a fork's past in another folder, only the conversation counts.
func (h *history) apply(e event.Event, ranHere bool) {
	h.head = e.ID
	switch data := e.Data.(type) {
	case event.UserMessage:
		h.extendSpine(e)
		h.message = data.Text
	case event.RequestSent:
		h.extendSpine(e)
		h.request = data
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
		c.eventID, c.time, c.ruling, c.started, c.diff = e.ID, e.Time, data.Ruling, true, data.Intent.Diff
	case event.ToolResult:
		c := h.call(e, data.CallID)
		c.outcome, h.editing = data.Outcome, nil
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
	added := &record{event: e, step: h.request.Step}
	switch data := e.Data.(type) {
	case event.FileSeen:
		if h.editing != nil && h.editing.Path == data.Path {
			h.editing.version = data.Version
		}
		return
	case event.EditStarted:
		added.call, added.edit = h.call(e, data.CallID), &edit{EditStarted: data}
		added.call.edit, h.editing = added.edit, added.edit
	case event.FilesChanged:
		added.call, added.set, added.uncovered = h.call(e, data.CallID), data.Changes, data.Uncovered
		if c := added.call; c.edit != nil && data.Changes.Count > 0 {
			c.edit.superseded, c.diff = true, nil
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
	if h.callsBy[id] == nil {
		h.callsBy[id] = &call{id: id, eventID: e.ID, time: e.Time, step: h.request.Step, model: h.request.Model, message: h.message}
		h.calls = append(h.calls, h.callsBy[id])
	}
	return h.callsBy[id]
}

func (c *call) declare(intent event.Intent) { c.intent, c.intent.Diff = intent, nil }

// mayChangeAnything reports whether the call ran a command that is not known to only read.
func (c *call) mayChangeAnything() bool {
	return c.started && c.intent.Effect == event.EffectRun && (c.ruling == nil || c.ruling.By != event.ByNature)
}

// began places the record in the session: a change that was noticed late belongs to its call.
func (r *record) began() int64 {
	if r.call != nil {
		return r.call.eventID
	}
	return r.event.ID
}

func (r *record) isReview() bool { return r.event.Type == event.ChangesReviewed{}.Type() }

func (r *record) load(blobs checkpoint.Blobs) (_ []checkpoint.Change, err error) {
	switch {
	case r.edit != nil && (r.edit.superseded || r.call.outcome == event.OutcomeFailed && r.edit.version == ""):
		return nil, nil
	case r.edit != nil:
		if r.changes == nil || r.call.outcome == "" {
			r.changes = []checkpoint.Change{r.edit.change(blobs, r.call.diff)}
		}
	case r.changes == nil:
		r.changes, err = checkpoint.Load(blobs, r.set)
	}
	return r.changes, err
}

// link is a change with the record that holds it, and chain those of one path, oldest first.
type (
	link struct {
		*checkpoint.Change
		record *record
	}
	chain []link
)

// chains returns the chain of each path, and the paths in the order first changed.
func (h *history) chains(blobs checkpoint.Blobs) (chains map[string]chain, paths []string, err error) {
	chains = make(map[string]chain, len(h.reviewed))
	for _, r := range h.records {
		changes, err := r.load(blobs)
		if err != nil {
			return nil, nil, err
		}
		for i, change := range changes {
			if chains[change.Path] == nil {
				paths = append(paths, change.Path)
			}
			chains[change.Path] = append(chains[change.Path], link{&changes[i], r})
		}
	}
	return chains, paths, nil
}

// uncovered returns what the calls from an event on changed without a checkpoint.
func (h *history) uncovered(from int64) []event.Uncovered {
	all, listed := []event.Uncovered{}, map[string]bool{}
	for _, r := range h.records {
		for _, left := range r.uncovered {
			if r.began() >= from && !listed[left.Path] {
				all, listed[left.Path] = append(all, left), true
			}
		}
	}
	return all
}
