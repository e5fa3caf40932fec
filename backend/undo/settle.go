package undo

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/diff"
	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/textfile"
)

const (
	// maxListedHunks is how many ids an event holds itself.
	maxListedHunks = 100
	maxNoticeDiff  = 4 << 10
)

// Settle keeps or undoes changes of the review, or takes an undo back.
func (p *Project) Settle(ctx context.Context, log Log, request ReviewRequest) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	h, err := p.reviewedHistory(log.ID())
	if err != nil {
		return err
	}
	s := settlement{disk: p.disk(), history: h, log: log, verdict: event.ChangesReviewed{Action: request.Action, Path: request.Path, Hunks: request.Hunks}}
	switch {
	case request.Action == event.ReviewRedo:
		return s.redo(ctx, request.Target)
	case request.Path == "" && len(request.Hunks) > 0:
		return BadRequest("Name the file that these hunks are in.")
	case request.Action == event.ReviewKeep:
		return s.keep(ctx)
	case request.Action == event.ReviewUndo && request.Path == "":
		return s.undoAll(ctx)
	case request.Action == event.ReviewUndo:
		return s.undoFile(ctx)
	}
	return BadRequest(fmt.Sprintf("%q is nothing to do with a change. Use keep, undo or redo.", request.Action))
}

// settlement is a verdict on its way to the files and the log.
type settlement struct {
	*disk
	history *history
	log     Log
	verdict event.ChangesReviewed
}

func (s settlement) keep(ctx context.Context) error {
	ids, err := s.namedIDs(ctx)
	if err != nil || s.history.keeps(ids) {
		return err
	}
	if s.verdict.Hunks = ids; len(ids) > maxListedHunks {
		s.verdict.Hunks = nil
		if s.verdict.HunkList, err = s.Store.PutBlob([]byte(strings.Join(ids, "\n"))); err != nil {
			return err
		}
	}
	return s.log.Append(s.verdict)
}

func (s settlement) namedIDs(ctx context.Context) (ids []string, err error) {
	if s.verdict.Path == "" {
		summaries, err := s.summaries(ctx, s.history)
		for _, summary := range summaries {
			ids = append(ids, summary.ids...)
		}
		return ids, err
	}
	m, _, err := s.moveOf(s.history, s.verdict.Path)
	if err != nil {
		return nil, err
	}
	review, ids := s.review(m)
	if len(s.verdict.Hunks) == 0 {
		return ids, nil
	}
	_, err = choose(review, s.verdict.Hunks)
	return s.verdict.Hunks, err
}

// choose returns the named hunks in the file's order.
func choose(review FileReview, ids []string) ([]ReviewHunk, error) {
	for _, id := range ids {
		if !slices.ContainsFunc(review.Hunks, func(hunk ReviewHunk) bool { return hunk.ID == id }) {
			return nil, BadRequest(fmt.Sprintf("%s has no hunk %s, or it has changed since it was shown. Look at the file's changes again.", review.Path, id))
		}
	}
	return slices.DeleteFunc(slices.Clone(review.Hunks), func(hunk ReviewHunk) bool { return !slices.Contains(ids, hunk.ID) }), nil
}

func (s settlement) undoAll(ctx context.Context) error {
	moves, err := s.takeOutAll(ctx, s.history)
	if err != nil {
		return err
	}
	for _, m := range moves {
		m.applies = m.doubt == ""
	}
	return s.write(ctx, moves, "The user undid your changes to these files. Don't redo them unless asked, and read a file again before you edit it:")
}

func (s settlement) undoFile(ctx context.Context) error {
	m, chains, err := s.moveOf(s.history, s.verdict.Path)
	if err != nil {
		return err
	}
	opening := "The user undid all your changes to this file. Don't redo them unless asked, and read it again before you edit it:"
	if len(s.verdict.Hunks) > 0 {
		review, _ := s.review(m)
		chosen, err := choose(review, s.verdict.Hunks)
		if err != nil {
			return err
		}
		if m.now.Kind == m.want.Kind {
			data, err := s.compare(m.path, m.want, m.now).without(review.Hunks, chosen)
			if err != nil {
				return fmt.Errorf("This hunk can't be undone alone: %w. Undo the whole file.", err)
			}
			m.want = checkpoint.State{Kind: checkpoint.File, Blob: s.hold(data), Mode: m.now.Mode}
			opening = "The user undid some of your changes to this file. Don't redo them unless asked:"
			s.verdict.Notice = s.diffForAgent(m)
		}
	}
	m.applies = m.doubt != Blocked
	moves := []*move{m}
	// The folders that came with the file go with it, and those that went with it come back.
	for dir := range parents(m.path) {
		if parent := s.takeOut(chains[dir]); parent != nil && parent.folderOnly() {
			moves = append(moves, parent)
		}
	}
	return s.write(ctx, moves, opening)
}

func (s settlement) diffForAgent(m *move) string {
	if permission.Sensitive(m.path) || !s.MayRead(s.log.ID(), m.path) {
		return ""
	}
	sides := s.compare(m.path, m.now, m.want)
	unified := diff.Between(m.path, sides.before.Text, sides.after.Text).Unified
	if len(unified) > maxNoticeDiff {
		unified = textfile.Cut(unified, maxNoticeDiff) + "\n[The rest is left out. Read the file.]"
	}
	return "The undo changed it like this:\n" + strings.TrimSuffix(unified, "\n")
}

func (s settlement) redo(ctx context.Context, target int64) error {
	undone, err := s.history.standingUndo(target)
	if err != nil {
		return err
	}
	changes, err := undone.load(s.Store)
	if err != nil {
		return err
	}
	var moves []*move
	for i := range changes {
		m := s.takeOut(chain{{&changes[i], undone}})
		switch {
		case m == nil:
			continue
		case m.doubt == Conflict:
			return fmt.Errorf("The undo can't be taken back, because the same part of %s has changed since. Take that change back first.", m.path)
		}
		m.applies, moves = m.doubt == "", append(moves, m)
	}
	was, _ := undone.event.Data.(event.ChangesReviewed)
	s.verdict.Path, s.verdict.Hunks, s.verdict.Target = was.Path, was.Hunks, undone.event.ID
	return s.write(ctx, moves, "The user took back an undo, so your changes to these files stand again:")
}

// standingUndo returns the undo with this id, or the latest for 0, unless it has been taken back.
func (h *history) standingUndo(id int64) (*record, error) {
	redone := map[int64]bool{}
	for _, r := range slices.Backward(h.records) {
		verdict, _ := r.event.Data.(event.ChangesReviewed)
		if verdict.Action == event.ReviewUndo && !redone[r.event.ID] && (id == 0 || id == r.event.ID) {
			return r, nil
		}
		redone[verdict.Target] = true
	}
	return nil, BadRequest("There is no such undo to take back; it may have been taken back already.")
}

// write makes the moves and stores the verdict, with a notice that begins with opening.
func (s settlement) write(ctx context.Context, moves []*move, opening string) error {
	markImplied(moves)
	moves = s.arrange(moves)
	if len(listed(moves, true)) == 0 {
		moves = slices.DeleteFunc(moves, func(m *move) bool { return m.implied })
	}
	rest := ""
	untold := s.verdict
	untold.Notice = "" // it may quote the file, and no redaction reaches a trail
	_, err := s.commit(ctx, s.log.ID(), purpose{After: s.history.head, Reviewed: &untold}, moves, func(done event.ChangeSet, _ []*move) error {
		if done.Count == 0 {
			return nil
		}
		rest = " The rest was done."
		s.verdict.Changes, s.verdict.Notice = done, strings.TrimSpace(nameFiles(opening, listed(moves, true))+"\n"+s.verdict.Notice)
		return s.log.Append(s.verdict)
	})
	if err != nil {
		return err
	}
	return explainFailures(slices.DeleteFunc(moves, func(m *move) bool {
		return m.doubt != Blocked || !m.isListed() && m.path != s.verdict.Path
	}), rest)
}
