package undo

import (
	"transom/backend/checkpoint"
	"transom/backend/event"
)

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
			r.changes = []checkpoint.Change{r.edit.change(blobs, r.call.diffs)}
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
