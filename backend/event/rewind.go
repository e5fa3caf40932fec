package event

import "slices"

// Away is the stretches of a log that rewinds took out of the conversation, newest first.
type Away []stretch

type stretch struct{ from, until int64 }

// RewoundAway reads the rewinds among events. One that lies in a stretch counts no more, which is how a rewind is undone.
func RewoundAway(events []Event) (away Away) {
	for _, e := range slices.Backward(events) {
		if rewind, ok := e.Data.(Rewound); ok && rewind.Conversation && !away.Has(e.ID) {
			away = append(away, stretch{rewind.From, e.ID})
		}
	}
	return away
}

// Has reports whether the event with this id is out of the conversation.
func (a Away) Has(id int64) bool {
	return slices.ContainsFunc(a, func(s stretch) bool { return s.from <= id && id < s.until })
}

// Current returns the events that no rewind has taken out of the conversation.
func Current(events []Event) []Event {
	away := RewoundAway(events)
	if away == nil {
		return events
	}
	return slices.DeleteFunc(slices.Clone(events), func(e Event) bool { return away.Has(e.ID) })
}
