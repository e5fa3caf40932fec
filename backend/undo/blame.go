package undo

import (
	"maps"
	"math"
	"slices"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/event"
)

// origin is the call that wrote a line. A line that no call wrote has none.
type origin struct {
	session, callID string
	uncertain       bool
}

// Blame returns the lines of a saved file that any session of the project wrote.
func (p *Project) Blame(path string) ([]BlameSpan, error) {
	place, err := p.options.Workspace.Resolve(path)
	if err != nil {
		return nil, err
	}
	file, err := place.ReadText()
	if err != nil {
		return nil, err
	}
	b := blamer{disk: p.disk(), histories: map[string]*history{}}
	lines, err := b.trace(place.Name, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	lines.follow(hashOf(file.Bytes()), file.Text, nil, false)
	titles, err := b.Store.Titles(b.Workspace.Root())
	if err != nil {
		return nil, err
	}
	return b.spans(lines.origins, titles)
}

type blamer struct {
	*disk
	histories map[string]*history
}

// history reads those events of a session that are of the given types, unless more of them have been read.
func (b blamer) history(session string, kinds []event.Type) (*history, error) {
	if h := b.histories[session]; h != nil {
		return h, nil
	}
	events, err := b.Store.EventsOfTypes(session, 0, kinds...)
	h := newHistory(session)
	for _, e := range events {
		h.apply(e, true)
	}
	b.histories[session] = h
	return h, err
}

// trace replays the changes of a file that were recorded before an event.
func (b blamer) trace(name string, until int64) (*lineage, error) {
	records, err := b.records(name, until)
	if err != nil {
		return nil, err
	}
	lines := newLineage()
	for _, r := range records {
		changes, err := r.load(b.Store)
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(changes, func(change checkpoint.Change) bool { return change.Path == name })
		// Two sessions may both have noticed one change.
		if at < 0 || changes[at].Uncertain && changes[at].After.Blob == lines.version {
			continue
		}
		change := changes[at]
		if source := movedFrom(changes, change); source != nil && r.call != nil {
			moved, err := b.trace(source.Path, r.event.ID)
			if err != nil {
				return nil, err
			}
			maps.Copy(lines.past, moved.past) // a rewind may bring back what it replaced
			lines, moved.past, change.Before = moved, lines.past, source.Before
		}
		var by *origin
		if r.call != nil {
			by = &origin{session: r.event.Session, callID: r.call.id, uncertain: change.Uncertain}
		}
		b.advance(lines, name, change.Before, nil, false)
		b.advance(lines, name, change.After, by, r.call == nil)
		r.changes = nil
	}
	return lines, nil
}

func (b blamer) advance(lines *lineage, name string, state checkpoint.State, by *origin, restores bool) {
	if state.Blob != lines.version {
		file, _ := b.text(name, state)
		lines.follow(state.Blob, file.Text, by, restores)
	}
}

// movedFrom returns the deletion, in the same step, of a file with the very content that change wrote.
func movedFrom(changes []checkpoint.Change, change checkpoint.Change) *checkpoint.Change {
	for _, other := range changes {
		if other.After.Kind == checkpoint.Absent && other.Before.Kind == checkpoint.File && other.Before.Blob == change.After.Blob {
			return &other
		}
	}
	return nil
}

// records returns the change sets of all sessions that may hold a file.
func (b blamer) records(name string, until int64) (records []*record, err error) {
	events, err := b.Store.ChangesOfFile(b.Workspace.Root(), name)
	if err != nil {
		return nil, err
	}
	bySession := map[string]*history{}
	for _, e := range events {
		if bySession[e.Session] == nil {
			bySession[e.Session] = newHistory(e.Session)
		}
		h := bySession[e.Session]
		if h.apply(e, true); e.ID < until {
			records = append(records, h.records[len(h.records)-1])
		}
	}
	for i, r := range records {
		if r.edit == nil || r.edit.superseded {
			continue
		}
		// With no checkpoint, only the session's other events tell what the edit wrote.
		h, err := b.history(r.event.Session, historyTypes)
		if err != nil {
			return nil, err
		}
		if at := slices.IndexFunc(h.records, func(full *record) bool { return full.event.ID == r.event.ID }); at >= 0 {
			records[i] = h.records[at]
		}
	}
	return records, nil
}

func (b blamer) spans(origins []*origin, titles map[string]string) ([]BlameSpan, error) {
	spans := []BlameSpan{}
	for i, by := range origins {
		if by == nil {
			continue
		}
		if i > 0 && origins[i-1] != nil && *origins[i-1] == *by {
			spans[len(spans)-1].End = i + 1
			continue
		}
		h, err := b.history(by.session, stepTypes)
		if err != nil {
			return nil, err
		}
		c := h.call(event.Event{}, by.callID)
		// A sub-agent's line is put down to the step of the user's session that set it to work.
		session, top := by.session, c
		for {
			parent, start, err := b.startOf(session, top.eventID)
			if err != nil {
				return nil, err
			} else if start == nil {
				break
			}
			session, top = parent, start
		}
		spans = append(spans, BlameSpan{
			Start: i + 1, End: i + 1, Session: session, Title: titles[session], Step: top.step, CallID: top.id, Time: c.time,
			Model: c.model, Summary: c.intent.Summary, Request: shorten(top.message), Uncertain: by.uncertain,
		})
	}
	return spans, nil
}

// maxRequestLength keeps a pasted log from being repeated in every span.
const maxRequestLength = 2000

func shorten(message string) string {
	if len(message) <= maxRequestLength {
		return message
	}
	return strings.ToValidUTF8(message[:maxRequestLength], "") + "…"
}
