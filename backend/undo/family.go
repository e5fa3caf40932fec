package undo

import (
	"cmp"
	"math"
	"slices"

	"transom/backend/event"
	"transom/backend/store"
)

// child is a sub-agent that works in the session's own folder, so that its calls count as the session's.
type child struct {
	head int64
	// until is the end of what a fork shares of its origin's child, which may have gone on since.
	until int64
	model string
}

// news returns the events of the session and of its children that the history lacks, oldest first.
func (h *history) news(db *store.Store) (events []event.Event, err error) {
	// The logs are read one by one, so only a round that finds nothing shows that none has a gap.
	for head, count := h.head, -1; count < len(events) && (count < 0 || len(h.children) > 0); {
		count = len(events)
		own, err := db.EventsOfTypes(h.session, head, historyTypes...)
		if err != nil {
			return nil, err
		}
		for _, e := range own {
			events, head = append(events, e), e.ID
			h.adopt(e, nil)
		}
		for i := 0; i < len(h.childOrder); i++ {
			c := h.children[h.childOrder[i]]
			theirs, err := db.EventsOfTypes(h.childOrder[i], c.head, historyTypes...)
			if err != nil {
				return nil, err
			}
			for _, e := range theirs {
				if e.ID < c.until {
					events, c.head = append(events, e), e.ID
					h.adopt(e, c)
				}
			}
		}
	}
	slices.SortFunc(events, func(a, b event.Event) int { return cmp.Compare(a.ID, b.ID) })
	return events, nil
}

// adopt notes the children that an event tells of. By is nil if it is the session's own.
func (h *history) adopt(e event.Event, by *child) {
	switch data := e.Data.(type) {
	case event.ChildStarted:
		if data.Worktree != "" || data.Child == h.session || h.children[data.Child] != nil {
			return
		}
		added := &child{}
		if by != nil {
			added.until = by.until
		} else if e.Session == h.session {
			added.until = math.MaxInt64
		}
		h.children[data.Child], h.childOrder = added, append(h.childOrder, data.Child)
	case event.ChildEnded:
		if c := h.children[data.Child]; c != nil {
			c.until = max(c.until, e.ID)
		}
	}
}

// applyOfChild takes a child's calls as made in the step that the session is at.
func (h *history) applyOfChild(e event.Event, by *child) {
	if request, sent := e.Data.(event.RequestSent); sent {
		by.model = request.Model
	}
	h.applyToCalls(e)
	h.applyToRecords(e)
}

// caller is the child that an event is of, or "" for the session, whose past may be another's.
func (h *history) caller(e event.Event) string {
	if h.children[e.Session] != nil {
		return e.Session
	}
	return ""
}

// startOf returns the session and the call that had set a sub-agent to work by the time of an event, or nil for a user's session.
func (b blamer) startOf(session string, at int64) (parent string, start *call, err error) {
	h, err := b.history(session, stepTypes)
	if err != nil || h.parent == "" {
		return "", nil, err
	}
	above, err := b.history(h.parent, stepTypes)
	if err != nil {
		return "", nil, err
	}
	for _, each := range above.starts[session] {
		// An older one only, so that no log can lead back to itself.
		if each.eventID < at {
			start = each
		}
	}
	return h.parent, start, nil
}
