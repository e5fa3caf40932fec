package recall

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/tool"
)

const (
	maxHits = 10

	noMatches   = "Nothing in this session matches. Try other words, or the start of one."
	partialNote = "[These match only a part of the query.]\n"
	rewoundNote = "[The user rewound this out of the conversation, so it no longer holds.]\n"
	closingNote = "[Call again with an id for the whole text.]"
	moreNote    = "[There are more; add words to narrow the search. Call again with an id for the whole text.]"
)

func (h history) search(ctx context.Context, text string, budget int) (tool.Result, error) {
	q := parseQuery(text)
	hits, full, err := h.find(ctx, q)
	if errors.Is(err, store.ErrNoSearch) {
		return tool.Result{}, fmt.Errorf("%w. Recall by id still works", err)
	}
	if err != nil {
		return tool.Result{}, err
	}
	away, err := h.rewoundAway()
	if err != nil {
		return tool.Result{}, err
	}
	summary := "Searched history for “" + oneLine(text, maxLabel) + "”: "
	if len(hits) == 0 {
		return tool.Result{Content: noMatches, Display: event.Display{Summary: summary + "no matches"}}, nil
	}
	var out strings.Builder
	shown, note := 0, closingNote
	for i, hit := range hits {
		entry, err := h.entry(q, hit)
		if err != nil {
			return tool.Result{}, err
		}
		if away.Has(hit.ID) {
			entry = rewoundNote + entry
		}
		if i == full {
			entry = partialNote + entry
		}
		if i == maxHits || out.Len()+len(entry)+len(moreNote) > budget {
			note = moreNote
			break
		}
		out.WriteString(entry)
		shown++
	}
	return tool.Result{Content: out.String() + note, Display: event.Display{Summary: fmt.Sprintf("%s%d shown", summary, shown)}}, nil
}

func (h history) rewoundAway() (event.Away, error) {
	rewinds, err := h.db.EventsOfType(h.session, event.Rewound{}.Type())
	return event.RewoundAway(rewinds), err
}

func (h history) entry(q query, hit event.Event) (string, error) {
	text, err := h.searchable(hit)
	if err != nil {
		return "", err
	}
	what, _ := describe(hit.Data)
	step, err := h.step(hit)
	return fmt.Sprintf("id %d, step %d, %s:\n%s\n\n", hit.ID, step, what, q.snippet(text)), err
}

// find returns the best events, more than maxHits if there are more. The first full of them hold all of the query.
func (h history) find(ctx context.Context, q query) (hits []event.Event, full int, err error) {
	if len(q.terms) == 0 {
		hits, err = h.scan(ctx, q.text)
		return hits, len(hits), err
	}
	if err := h.index(ctx); err != nil {
		return nil, 0, err
	}
	hits, err = h.db.SearchEvents(h.session, q.terms, maxHits+1)
	if full = len(hits); err != nil || full >= maxHits || full > 0 && len(q.terms) == 1 {
		return hits, full, err
	}
	// A question in words seldom has every one of them in its answer.
	partial, err := h.db.SearchEvents(h.session, [][]store.Phrase{q.pieces}, maxHits+1)
	for _, e := range partial {
		if !slices.ContainsFunc(hits, func(hit event.Event) bool { return hit.ID == e.ID }) {
			hits = append(hits, e)
		}
	}
	return hits, full, err
}

func (h history) index(ctx context.Context) error {
	return h.db.IndexEvents(ctx, h.session, func(e event.Event) (string, error) {
		text, err := h.searchable(e)
		return indexed(text), err
	})
}

// scan finds, newest first, a text of symbols alone, which the index does not hold.
func (h history) scan(ctx context.Context, symbols string) (hits []event.Event, err error) {
	events, err := h.db.Events(h.session, 0)
	if err != nil {
		return nil, err
	}
	for i := len(events) - 1; i >= 0 && len(hits) <= maxHits && ctx.Err() == nil; i-- {
		text, err := h.searchable(events[i])
		if err != nil {
			return nil, err
		}
		if strings.Contains(text, symbols) {
			hits = append(hits, events[i])
		}
	}
	return hits, ctx.Err()
}
