package checkpoint

import (
	"maps"
	"slices"
)

// account is what a journal adds up to.
type account struct {
	callID    string
	changes   map[string]*Change
	uncovered map[string]reason
	// others has the writes of the user and of file tools, in order. A write that has only begun leaves an empty list.
	others   map[string][]sighting
	anything bool
}

func addUp(records []record) account {
	a := account{changes: map[string]*Change{}, uncovered: map[string]reason{}, others: map[string][]sighting{}}
	var began int64
	for _, r := range records {
		if r.Began != 0 {
			a.callID, began = r.CallID, r.Began
		}
		a.anything = a.anything || r.Anything
		for _, write := range r.Writing {
			a.others[string(write.Path)] = slices.Clip(a.others[string(write.Path)])
		}
		for _, write := range r.Written {
			a.others[string(write.Path)] = append(a.others[string(write.Path)], write)
		}
		if began != 0 {
			a.addScan(r, began)
		}
	}
	return a
}

func (a *account) addScan(r record, began int64) {
	// What is older than the call was moved here from where no checkpoint reaches, so it may be the only copy.
	movedIn := map[string]bool{}
	for _, seen := range r.Changes {
		if seen.Born != 0 && earlier(seen.Born, began) {
			movedIn[string(seen.Path)] = true
		}
	}
	for _, seen := range r.Changes {
		path := string(seen.Path)
		change := a.changes[path]
		if change == nil {
			change = &Change{Path: path, Before: seen.Before, Uncertain: a.uncovered[path] != none}
			a.changes[path] = change
		}
		change.After = seen.After
		change.Uncertain = change.Uncertain || r.Shared || movedIn[path] || below(path, func(folder string) bool { return movedIn[folder] })
	}
	for _, seen := range r.Uncovered {
		a.uncovered[string(seen.Path)] = seen.Reason
	}
}

// below reports whether any folder above path passes the test.
func below(path string, test func(folder string) bool) bool {
	for folder, ok := parent(path); ok; folder, ok = parent(folder) {
		if test(folder) {
			return true
		}
	}
	return false
}

// judge returns the call's own changes by path, and what it changed of the uncovered. Nil expects every path.
func (a *account) judge(expected func(string) bool) (changes []Change, uncovered map[string]reason) {
	// The folders above an expected change come and go with it.
	implied := map[string]bool{}
	for path := range a.changes {
		if expected == nil || expected(path) {
			implied[path] = true
			below(path, func(folder string) bool { implied[folder] = true; return false })
		}
	}
	for _, path := range slices.Sorted(maps.Keys(a.changes)) {
		change := *a.changes[path]
		writes, touched := a.others[path]
		if change.Before == change.After || explains(writes, change) {
			continue
		}
		change.Uncertain = change.Uncertain || touched || a.anything || !implied[path] || below(path, a.movedByOthers)
		changes = append(changes, change)
	}
	for path := range a.others {
		delete(a.uncovered, path)
		if folder, ok := parent(path); ok {
			delete(a.uncovered, folder) // its stat changes with the write
		}
	}
	return changes, a.uncovered
}

// movedByOthers reports whether someone else made, moved or removed a folder, and perhaps with it all that is inside.
func (a *account) movedByOthers(folder string) bool {
	writes, touched := a.others[folder]
	return touched && (len(writes) == 0 || slices.ContainsFunc(writes, func(write sighting) bool { return write.Unseen || write.Before.Kind != write.After.Kind }))
}

// explains reports whether the writes lead from a change's one end to its other.
func explains(writes []sighting, change Change) bool {
	state := change.Before
	for _, write := range writes {
		if write.Unseen || write.Before == state {
			state = write.After
		}
	}
	return state == change.After
}
