package worktree

import (
	"transom/backend/event"
	"transom/backend/undo"
)

// merge returns what a path should hold, or ours with the reason why that can't be told.
func merge(base, ours, theirs version) (version, event.ConflictKind) {
	switch {
	case base.form == unusable || ours.form == unusable || theirs.form == unusable:
		return ours, event.ConflictUnwritable
	case theirs.form == absent && (ours.form == blocked || ours.form == folder):
		return ours, ""
	case ours.form == blocked || ours.form == folder:
		return ours, event.ConflictBlocked
	case ours.same(theirs), ours.same(base):
		return theirs, ""
	case base.form == absent:
		return ours, event.ConflictAdded
	case ours.form == absent:
		return ours, event.ConflictDeletedHere
	case theirs.form == absent && sameText(base, ours):
		return theirs, ""
	case theirs.form == absent:
		return ours, event.ConflictDeletedThere
	case base.form != regular || ours.form != regular || theirs.form != regular:
		return ours, event.ConflictBinary
	}
	return mergeContent(base, ours, theirs)
}

// sameText looks past line ends, which git may have converted.
func sameText(a, b version) bool {
	first, firstIsText := a.text()
	second, secondIsText := b.text()
	return firstIsText && secondIsText && first.Text == second.Text && a.executable == b.executable
}

func mergedMode(base, ours, theirs version) (executable bool) {
	if theirs.executable != base.executable {
		return theirs.executable
	}
	return ours.executable
}

func mergeContent(base, ours, theirs version) (version, event.ConflictKind) {
	result := ours
	result.executable = mergedMode(base, ours, theirs)
	switch {
	case theirs.sameContent(base), theirs.sameContent(ours):
		return result, ""
	case ours.sameContent(base):
		result.data = theirs.data
		return result, ""
	}
	baseFile, baseIsText := base.text()
	ourFile, oursIsText := ours.text()
	theirFile, theirsIsText := theirs.text()
	if !baseIsText || !oursIsText || !theirsIsText {
		return ours, event.ConflictBinary
	}
	var clean bool
	if result.data, clean = undo.MergeFiles(baseFile, ourFile, theirFile); !clean {
		return ours, event.ConflictText
	}
	return result, ""
}
