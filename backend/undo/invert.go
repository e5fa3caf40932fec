package undo

import (
	"slices"

	"transom/backend/checkpoint"
)

const defaultFileMode = 0o644

// move takes a path from how it is to how it would be without some changes.
type move struct {
	path      string
	now, want checkpoint.State
	doubt     RewindDoubt
	note      string
	// merged is set if want holds changes by others.
	merged  bool
	applies bool
	// implied is a folder that comes or goes only with what it holds.
	implied bool
	// saved is set if the content of now is known to be in the store.
	saved bool
}

func (m *move) block(note string) { m.doubt, m.note, m.applies, m.merged = Blocked, note, false, false }

// folderOnly reports whether the move makes or removes a folder, with no file in its place.
func (m *move) folderOnly() bool {
	return m.now.Kind != m.want.Kind && m.now.Blob == "" && m.want.Blob == ""
}

// takeOut returns the move that takes a chain's changes out of its path, or nil if there is nothing to do.
func (d *disk) takeOut(links chain) *move {
	if links = links.unsettled(); len(links) == 0 {
		return nil
	}
	now, err := d.look(links[0].Path)
	if err != nil {
		m := &move{path: links[0].Path, now: links[len(links)-1].After, want: links[0].Before}
		m.block(sentence(err))
		return m
	}
	return d.takeOutOf(now, links)
}

func (d *disk) takeOutOf(now checkpoint.State, links chain) *move {
	first := links[0].Before
	m := &move{path: links[0].Path, now: now, want: now}
	for _, change := range slices.Backward(links.coalesced()) {
		var clean bool
		if m.want, clean = d.invert(change, m.want); !clean {
			m.doubt = Conflict
		}
	}
	switch {
	case m.doubt != Conflict:
		m.merged = m.want.Kind == checkpoint.File && !sameContent(m.want, first)
	case m.want.Kind == first.Kind:
		m.want.Blob = first.Blob
	default:
		m.want = first
	}
	if m.want.Mode == unknownMode {
		m.want.Mode = defaultFileMode
	}
	for _, l := range links {
		m.saved = m.saved || l.After.Blob == now.Blob || l.Before.Blob == now.Blob
		if l.Uncertain && m.doubt == "" {
			m.doubt = Uncertain
		}
	}
	if m.want == now {
		return nil
	}
	return m
}

// unsettled drops the changes that the user's last rewind or undo took out in full, with whatever it overwrote.
func (c chain) unsettled() chain {
	for i, l := range slices.Backward(c) {
		if l.record.call == nil {
			if l.After == c[0].Before {
				return c[i+1:]
			}
			break
		}
	}
	return c
}

// coalesced joins the changes that follow each other with nobody else's between, and drops those that cancel out.
func (c chain) coalesced() (changes []checkpoint.Change) {
	for _, l := range c {
		change := *l.Change
		if last := len(changes) - 1; last >= 0 && changes[last].After == change.Before {
			change.Before, changes = changes[last].Before, changes[:last]
		}
		if change.Before != change.After {
			changes = append(changes, change)
		}
	}
	return changes
}

// invert takes one change out of a state, and keeps what others did to it.
func (d *disk) invert(change checkpoint.Change, state checkpoint.State) (_ checkpoint.State, clean bool) {
	before, after := change.Before, change.After
	if before.Kind == after.Kind && state.Kind == after.Kind && state.Mode == after.Mode {
		state.Mode = before.Mode
	}
	switch {
	case sameContent(before, after), sameContent(state, before):
		return state, true
	case sameContent(state, after) && state.Kind == before.Kind:
		state.Blob = before.Blob
		return state, true
	case sameContent(state, after):
		return before, true
	case state.Kind != checkpoint.File || before.Kind != checkpoint.File || after.Kind != checkpoint.File:
		return state, false
	}
	base, baseIsText := d.text(change.Path, after)
	ours, oursIsText := d.text(change.Path, state)
	theirs, theirsIsText := d.text(change.Path, before)
	if !baseIsText || !oursIsText || !theirsIsText {
		return state, false
	}
	data, clean := MergeFiles(base, ours, theirs)
	if clean {
		state.Blob = d.hold(data)
	}
	return state, clean
}
