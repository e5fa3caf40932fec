package prompt

import (
	"cmp"
	"slices"

	"transom/backend/event"
)

// setAside is what rewinds took out of the conversation. Undoing one brings it back.
type setAside struct {
	entries []entry
	words   []words
}

func (p *past) rewind() {
	away := event.RewoundAway(p.edits)
	p.entries, p.aside.entries = sortOut(slices.Concat(p.entries, p.aside.entries), away, func(e entry) int64 { return e.group })
	p.words, p.aside.words = sortOut(slices.Concat(p.words, p.aside.words), away, func(w words) int64 { return w.id })
}

func sortOut[Item any](all []Item, away event.Away, id func(Item) int64) (current, aside []Item) {
	slices.SortStableFunc(all, func(a, b Item) int { return cmp.Compare(id(a), id(b)) })
	for _, item := range all {
		if away.Has(id(item)) {
			aside = append(aside, item)
		} else {
			current = append(current, item)
		}
	}
	return current, aside
}

// lastFinish is the id of the last run's end that finished what the user had asked.
func (p *past) lastFinish() int64 {
	away := event.RewoundAway(p.edits)
	for _, id := range slices.Backward(p.finishes) {
		if !away.Has(id) {
			return id
		}
	}
	return 0
}
