package engine

import (
	"cmp"
	"maps"
	"slices"

	"transom/backend/checkpoint"
	"transom/backend/event"
)

// talkTypes are the events that say what was asked, and workTypes those that say what was done.
var (
	talkTypes = []event.Type{
		event.RunStarted{}.Type(), event.RunEnded{}.Type(), event.UserMessage{}.Type(), event.QuestionAsked{}.Type(), event.QuestionAnswered{}.Type(), event.Rewound{}.Type(),
	}
	workTypes = []event.Type{
		event.ChildStarted{}.Type(), event.ChecksStarted{}.Type(), event.ToolStarted{}.Type(), event.FilesChanged{}.Type(), event.ChangesReviewed{}.Type(), event.Rewound{}.Type(),
	}
)

// work is what the user asked for last, and what has come of it.
type work struct {
	// earlier and asked are the events before the request, and from it on.
	earlier, asked []event.Event
	changes        []checkpoint.Change
}

// latestWork begins with the last run that has a message, so that a run which only continues is judged with what went before.
func (e *Engine) latestWork(id string) (w work, err error) {
	events, err := e.options.Store.EventsOfTypes(id, 0, talkTypes...)
	if err != nil {
		return w, err
	}
	events = event.Current(events)
	start := lastBefore[event.RunStarted](events, lastBefore[event.UserMessage](events, len(events)))
	w.earlier, w.asked = events[:start], events[start:]
	if len(w.asked) == 0 {
		return w, nil
	}
	all, err := e.workSince(id, w.asked[0].ID, map[string]bool{})
	if err != nil {
		return w, err
	}
	slices.SortFunc(all, func(a, b event.Event) int { return cmp.Compare(a.ID, b.ID) })
	w.changes, err = netChanges(e.options.Store, all)
	return w, err
}

// lastBefore returns the index of the last such event before end, or else 0.
func lastBefore[Payload event.Payload](events []event.Event, end int) int {
	for i, each := range slices.Backward(events[:end]) {
		if _, found := each.Data.(Payload); found {
			return i
		}
	}
	return 0
}

// workSince takes in the children that worked in the same folder. A worktree's changes count once they are merged.
func (e *Engine) workSince(id string, since int64, seen map[string]bool) ([]event.Event, error) {
	seen[id] = true
	all, err := e.options.Store.EventsOfTypes(id, since, workTypes...)
	for _, each := range slices.Clone(all) {
		started, isChild := each.Data.(event.ChildStarted)
		if !isChild || started.Worktree != "" || seen[started.Child] {
			continue
		}
		own, err := e.workSince(started.Child, since, seen)
		if err != nil {
			return nil, err
		}
		all = append(all, own...)
	}
	return all, err
}

// netChanges has each file's first and last state. What only a check, the user or an older background job has touched is not this work.
func netChanges(blobs checkpoint.Blobs, events []event.Event) (changes []checkpoint.Change, err error) {
	net, checks, calls := map[string]checkpoint.Change{}, checkCalls(events), map[string]bool{}
	for _, each := range events {
		var set event.ChangeSet
		byAgent := false
		switch data := each.Data.(type) {
		case event.ToolStarted:
			calls[data.CallID] = !checks[data.CallID]
		case event.FilesChanged:
			set, byAgent = data.Changes, calls[data.CallID]
		case event.ChangesReviewed:
			set = data.Changes
		case event.Rewound:
			set = data.Changes
		}
		loaded, err := checkpoint.Load(blobs, set)
		if err != nil {
			return nil, err
		}
		for _, change := range loaded {
			if first, known := net[change.Path]; known {
				first.After, first.Uncertain = change.After, first.Uncertain && change.Uncertain
				net[change.Path] = first
			} else if byAgent {
				net[change.Path] = change
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(net)) {
		if change := net[path]; change.TouchesFile() && change.Before != change.After {
			changes = append(changes, change)
		}
	}
	return changes, nil
}

// checkCalls has the ids of the calls that ran check commands.
func checkCalls(events []event.Event) map[string]bool {
	ids := map[string]bool{}
	for _, each := range events {
		started, _ := each.Data.(event.ChecksStarted)
		for _, call := range started.Calls {
			ids[call.ID] = true
		}
	}
	return ids
}

func (w work) paths() (paths []string) {
	for _, change := range w.changes {
		paths = append(paths, change.Path)
	}
	return paths
}
