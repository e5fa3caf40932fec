package recall

import (
	"testing"

	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/tool/tooltest"
)

type args = map[string]any

// past is a stored session.
type past struct {
	tooltest.Session
	t    testing.TB
	db   *store.Store
	head int64
}

func newPast(t testing.TB) *past {
	db, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return (&past{t: t, db: db}).fork(0)
}

// fork begins a session after the event parent, or an unrelated one for 0.
func (p *past) fork(parent int64) *past {
	forked := &past{t: p.t, db: p.db}
	forked.Name = store.NewSessionID()
	events, err := p.db.CreateSession(forked.Name, "/", "", parent, event.SessionStarted{})
	if err != nil {
		p.t.Fatal(err)
	}
	forked.head = events[0].ID
	return forked
}

// add returns the id of the last payload.
func (p *past) add(payloads ...event.Payload) int64 {
	events, err := p.db.Append(p.Name, p.head, payloads...)
	if err != nil {
		p.t.Fatal(err)
	}
	p.head = events[len(events)-1].ID
	return p.head
}

// recall returns the result, or the error's text.
func (p *past) recall(a args) string {
	result, err := p.Call(p.t.Context(), Tool(p.db), a)
	if err != nil {
		return "error: " + err.Error()
	}
	return result.Content
}
