package prompt

import (
	"slices"

	"transom/backend/event"
)

// Archive is a HistoryArchived event, with its summary as the user may have edited it.
type Archive struct {
	event.HistoryArchived
	EventID int64
}

// Standing is what a session's compactions and edits add up to.
type Standing struct {
	// Archive is the one in force, or nil. Archives has all that were ever made, oldest first.
	Archive  *Archive
	Archives []Archive
	Pinned   map[int64]bool
	Dropped  map[int64]bool
	Undone   map[int64]bool
	// harsh has each snipped event, and says how it was snipped.
	harsh map[int64]bool
	// spared has what the user brought back, which only a full window snips again.
	spared map[int64]bool
}

// Stand adds up the compactions and edits among events. A rewind undoes the compactions that it passes, and leaves the edits.
func Stand(events []event.Event) Standing {
	s := Standing{Pinned: map[int64]bool{}, Dropped: map[int64]bool{}, Undone: map[int64]bool{}, harsh: map[int64]bool{}, spared: map[int64]bool{}}
	for _, e := range events {
		switch data := e.Data.(type) {
		case event.HistoryArchived:
			s.Archives = append(s.Archives, Archive{HistoryArchived: data, EventID: e.ID})
		case event.ContextEdited:
			s.edit(data)
		}
	}
	away := event.RewoundAway(events)
	for _, e := range events {
		if away.Has(e.ID) && isCompaction(e.Data) {
			s.Undone[e.ID] = true
		}
	}
	var through int64
	for i, archive := range slices.Backward(s.Archives) {
		if !s.Undone[archive.EventID] {
			s.Archive, through = &s.Archives[i], archive.Through
			break
		}
	}
	for _, e := range events {
		// A snip names only what came before it, so one from before the archive's end has no effect.
		if snip, ok := e.Data.(event.HistorySnipped); ok && !away.Has(e.ID) && (e.ID == 0 || e.ID > through) {
			s.snip(snip, s.Undone[e.ID])
		}
	}
	return s
}

func isCompaction(payload event.Payload) bool {
	switch payload.(type) {
	case event.HistoryArchived, event.HistorySnipped:
		return true
	}
	return false
}

func (s *Standing) edit(edit event.ContextEdited) {
	switch edit.Edit {
	case event.EditPin:
		s.Pinned[edit.Target] = true
		delete(s.Dropped, edit.Target)
	case event.EditDrop:
		s.Dropped[edit.Target] = true
		delete(s.Pinned, edit.Target)
	case event.EditRelease:
		delete(s.Pinned, edit.Target)
		delete(s.Dropped, edit.Target)
	case event.EditUndo:
		s.Undone[edit.Target] = true
	case event.EditSummary:
		if i := slices.IndexFunc(s.Archives, func(a Archive) bool { return a.EventID == edit.Target }); i >= 0 {
			s.Archives[i].Detailed = edit.Text
		}
	}
}

func (s *Standing) snip(snip event.HistorySnipped, undone bool) {
	for _, id := range snip.IDs {
		if undone {
			s.spared[id] = true
		} else {
			s.harsh[id] = s.harsh[id] || snip.Harsh
		}
	}
}

// reduction returns "dropped", "snipped" or "" for an event, and whether no more than a stub may stay of it.
func (s *Standing) reduction(id int64) (how string, harsh bool) {
	harsh, snipped := s.harsh[id]
	switch {
	case s.Dropped[id]:
		return dropped, true
	case snipped && !s.Pinned[id]:
		return "snipped", harsh
	}
	return "", false
}

// IsCurrent reports whether an event is a compaction that still shapes the history.
func (s *Standing) IsCurrent(e event.Event) bool {
	switch data := e.Data.(type) {
	case event.HistoryArchived:
		return s.Archive != nil && s.Archive.EventID == e.ID
	case event.HistorySnipped:
		return !s.Undone[e.ID] && slices.ContainsFunc(data.IDs, func(id int64) bool { return s.Archive == nil || id > s.Archive.Through })
	}
	return false
}
