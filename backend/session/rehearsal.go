package session

import (
	"slices"
	"time"

	"transom/backend/event"
	"transom/backend/prompt"
)

// Rehearsal is a scratch copy of a session: what is appended to it is never stored.
type Rehearsal struct {
	Events  []event.Event
	state   *State
	builder *prompt.Builder
}

// Rehearse starts from events.
func Rehearse(events []event.Event) *Rehearsal {
	return &Rehearsal{Events: slices.Clip(events), state: Replay(events), builder: prompt.Fold(events)}
}

// Append never fails.
func (r *Rehearsal) Append(payloads ...event.Payload) error {
	for _, payload := range payloads {
		e := event.Event{ID: r.state.head + 1, Parent: r.state.head, Time: time.Now(), Type: payload.Type(), Data: payload}
		r.Events = append(r.Events, e)
		r.state.apply(e)
		r.builder.Apply(e)
	}
	return nil
}

// State returns a copy of the present state.
func (r *Rehearsal) State() State { return *r.state }

// Context returns the prompt's builder.
func (r *Rehearsal) Context() *prompt.Builder { return r.builder }
