package undo

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"transom/backend/checkpoint"
	"transom/backend/event"
)

// clockGrain is how coarse a file's time may be. A file that is younger can change again with no sign in its status.
const clockGrain = 2 * time.Second

// summary is a path in a review. It holds as long as the path's status and its chain stay the same.
type summary struct {
	// move is nil if the path does not differ. The content that it wants may be gone.
	move *move
	file ReviewFile
	ids  []string

	status fs.FileInfo
	taken  time.Time
	links  int
	last   *checkpoint.Change
}

// Review lists the files that differ by a session's doing.
func (p *Project) Review(ctx context.Context, session string) (Review, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	h, err := p.reviewedHistory(session)
	if err != nil {
		return Review{}, err
	}
	summaries, err := p.disk().summaries(ctx, h)
	review := Review{Files: make([]ReviewFile, 0, len(summaries)), Uncovered: h.uncovered(0)}
	for _, s := range summaries {
		s.file.Kept = h.keeps(s.ids)
		review.Files = append(review.Files, s.file)
	}
	return review, err
}

// ReviewFile returns both sides of one file of the review.
func (p *Project) ReviewFile(session, path string) (FileReview, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	h, err := p.reviewedHistory(session)
	if err != nil {
		return FileReview{}, err
	}
	d := p.disk()
	m, _, err := d.moveOf(h, path)
	if err != nil {
		return FileReview{}, err
	}
	return h.marked(d.review(m)), nil
}

// ReviewEach gives visit each file of the review in full, and returns what is not covered.
func (p *Project) ReviewEach(ctx context.Context, session string, visit func(FileReview)) ([]event.Uncovered, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	h, err := p.reviewedHistory(session)
	if err != nil {
		return nil, err
	}
	d := p.disk()
	moves, err := d.takeOutAll(ctx, h)
	markImplied(moves)
	for _, m := range moves {
		if d.isReviewed(m) {
			visit(h.marked(d.review(m)))
		}
	}
	return h.uncovered(0), err
}

// takeOutAll returns the moves that take all of a session's changes out.
func (d *disk) takeOutAll(ctx context.Context, h *history) (moves []*move, err error) {
	chains, paths, err := h.chains(d.Store)
	for _, name := range paths {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if m := d.takeOut(chains[name]); m != nil {
			moves = append(moves, m)
		}
	}
	return moves, err
}

func (h *history) marked(review FileReview, ids []string) FileReview {
	review.Kept = h.keeps(ids)
	for i, hunk := range review.Hunks {
		review.Hunks[i].Kept = h.kept[hunk.ID]
	}
	return review
}

// reviewedHistory is history with the hunks that the user has kept.
func (p *Project) reviewedHistory(session string) (*history, error) {
	h, err := p.history(session)
	if err != nil {
		return nil, err
	}
	for ; h.verdictsRead < len(h.verdicts); h.verdictsRead++ {
		verdict, _ := h.verdicts[h.verdictsRead].Data.(event.ChangesReviewed)
		ids := verdict.Hunks
		if verdict.HunkList != "" {
			list, err := p.options.Store.Blob(verdict.HunkList)
			if err != nil {
				return nil, fmt.Errorf("read the hunks that were kept: %w", err)
			}
			ids = strings.Fields(string(list))
		}
		for _, id := range ids {
			h.kept[id] = verdict.Action == event.ReviewKeep
		}
	}
	return h, nil
}

func (h *history) keeps(ids []string) bool {
	return !slices.ContainsFunc(ids, func(id string) bool { return !h.kept[id] })
}

// summaries returns the paths that differ. It reads only those that have changed since it was last asked.
func (d *disk) summaries(ctx context.Context, h *history) ([]summary, error) {
	chains, paths, err := h.chains(d.Store)
	if err != nil {
		return nil, err
	}
	var all []summary
	var moves []*move
	for _, name := range paths {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		links, s := chains[name], h.reviewed[name]
		last := links[len(links)-1].Change
		if status, err := d.stat(name); err != nil || s.links != len(links) || s.last != last || !s.holds(status) {
			s = summary{status: status, taken: time.Now(), links: len(links), last: last}
			if s.move = d.takeOut(links); s.move != nil {
				review, ids := d.review(s.move)
				s.file, s.ids = review.ReviewFile, ids
			}
			h.reviewed[name] = s
			clear(d.merged)
		}
		if s.move != nil {
			all, moves = append(all, s), append(moves, s.move)
		}
	}
	markImplied(moves)
	return slices.DeleteFunc(all, func(s summary) bool { return !d.isReviewed(s.move) }), nil
}

func (s summary) holds(status fs.FileInfo) bool {
	if status == nil || s.status == nil {
		return status == nil && s.status == nil
	}
	return os.SameFile(status, s.status) && status.Size() == s.status.Size() && status.Mode() == s.status.Mode() &&
		status.ModTime().Equal(s.status.ModTime()) && s.taken.Sub(status.ModTime()) > clockGrain
}

// isReviewed leaves out the folders that follow their files, and those that the session made and others use.
func (d *disk) isReviewed(m *move) bool {
	if m.implied || !m.folderOnly() || m.now.Kind != checkpoint.Folder {
		return !m.implied
	}
	entries, _ := os.ReadDir(d.path(m.path).Abs)
	return len(entries) == 0
}

// moveOf returns the move that takes all of the session's changes out of a path, and the chains of all paths.
func (d *disk) moveOf(h *history, name string) (*move, map[string]chain, error) {
	chains, paths, err := h.chains(d.Store)
	if err != nil {
		return nil, nil, err
	}
	if chains[name] == nil {
		found := slices.IndexFunc(paths, func(path string) bool { return isNamed(path, name) })
		if found < 0 {
			return nil, nil, BadRequest(fmt.Sprintf("This session has not changed %s.", name))
		}
		name = paths[found]
	}
	m := d.takeOut(chains[name])
	if m == nil {
		return nil, nil, BadRequest(fmt.Sprintf("None of this session's changes to %s are left.", name))
	}
	return m, chains, nil
}

// review returns what a move would take out, and the ids of all its parts.
func (d *disk) review(m *move) (review FileReview, ids []string) {
	review.ReviewFile = ReviewFile{Path: m.path, Kind: checkpoint.Change{Before: m.want, After: m.now}.Kind(), Uncertain: m.doubt == Conflict || m.doubt == Uncertain}
	if m.doubt == Blocked {
		review.Note, review.Hunks = m.note, []ReviewHunk{}
		return review, []string{hunkID(m.path, m.note)}
	}
	sides := d.compare(m.path, m.want, m.now)
	review.Before, review.After, review.Hunks, review.Note = sides.before.Text, sides.after.Text, sides.hunks(), sides.note()
	if !sides.isText && d.lacks(m.want) {
		review.Note = "It can't be compared with how it was. " + redactedVersion
	} else if m.doubt == Conflict {
		review.Note = strings.TrimSpace("Someone else has changed it too, and their changes can't be told apart, so they show here as well. " + review.Note)
	}
	for _, hunk := range review.Hunks {
		review.Added, review.Removed = review.Added+hunk.NewEnd-hunk.NewStart, review.Removed+hunk.OldEnd-hunk.OldStart
		ids = append(ids, hunk.ID)
	}
	if rest := sides.restID(); rest != "" {
		ids = append(ids, rest)
	}
	return review, ids
}
