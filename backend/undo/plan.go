package undo

import (
	"context"
	"slices"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/diff"
	"transom/backend/event"
)

// A plan has diffs for so many files, or until they add up to so many bytes.
const (
	maxDiffs     = 200
	maxDiffBytes = 2 << 20
)

func (r *rewind) plan(ctx context.Context) RewindPlan {
	plan := RewindPlan{Step: r.event.Step, Conversation: r.event.Conversation, Files: r.files(), Uncovered: []event.Uncovered{}, Notes: r.notes()}
	if r.event.Files {
		plan.Uncovered = r.uncovered(ctx)
		r.addDiffs(plan.Files)
	}
	spine := r.history.spine
	if message, found := spine[slices.IndexFunc(spine, func(e event.Event) bool { return e.ID == r.event.From })].Data.(event.UserMessage); found {
		plan.Message = message.Text
	}
	if r.event.Conversation {
		stays := map[int64]bool{}
		for _, e := range event.Current(append(slices.Clone(spine), event.Event{ID: r.history.head + 1, Type: r.event.Type(), Data: r.event})) {
			stays[e.ID] = true
		}
		for _, e := range event.Current(slices.Clone(spine)) {
			if _, isRequest := e.Data.(event.RequestSent); isRequest && !stays[e.ID] {
				plan.Steps++
			}
		}
	}
	return plan
}

func (r *rewind) files() []RewindFile {
	files := []RewindFile{}
	for _, m := range r.moves {
		if !r.event.Files || !m.isListed() {
			continue
		}
		file := RewindFile{Path: m.path, Action: Restore, Doubt: m.doubt, Applies: m.applies, Merged: m.merged, Note: m.explain()}
		switch {
		case m.now.Kind == checkpoint.Absent:
			file.Action = Recreate
		case m.want.Kind == checkpoint.Absent:
			file.Action = Remove
		}
		files = append(files, file)
	}
	order := []RewindDoubt{Conflict, Uncertain, Blocked, ""}
	slices.SortStableFunc(files, func(a, b RewindFile) int { return slices.Index(order, a.Doubt) - slices.Index(order, b.Doubt) })
	return files
}

func (r *rewind) addDiffs(files []RewindFile) {
	size := 0
	for i := 0; i < min(len(files), maxDiffs) && size < maxDiffBytes; i++ {
		at, _ := slices.BinarySearchFunc(r.moves, files[i].Path, func(m *move, name string) int { return strings.Compare(m.path, name) })
		m := r.moves[at]
		sides := r.compare(m.path, m.now, m.want)
		if files[i].Note == "" {
			files[i].Note = sides.note()
		}
		if sides.isText && sides.before.Text != sides.after.Text {
			changes := diff.Between(m.path, sides.before.Text, sides.after.Text)
			changes.Created = m.now.Kind == checkpoint.Absent
			files[i].Diff, size = &changes, size+len(changes.Unified)
		}
	}
}

// isListed leaves out the folders that follow their files, and those that stay for what they hold.
func (m *move) isListed() bool {
	return !m.implied && (!m.folderOnly() || m.doubt != Blocked || m.want.Kind != checkpoint.Absent)
}

// listed returns the paths of the moves that apply, or of those that don't.
func listed(moves []*move, applies bool) (paths []string) {
	for _, m := range moves {
		if m.isListed() && m.applies == applies {
			paths = append(paths, m.path)
		}
	}
	return paths
}
