package checkpoint

import (
	"context"

	"transom/backend/event"
	"transom/backend/workspace"
)

// Work is a call that may change files.
type Work struct {
	Session, CallID string
	// Paths are the files that a file tool writes. A command has none.
	Paths []string
	// Expected, unless it is nil, reports whether the command can have changed a path. Other changes are uncertain.
	Expected func(path string) bool
}

// Span is the time during which a call runs.
type Span struct {
	recorder *Recorder
	work     Work
	journal  *journal
	// writes and stats are a file tool's paths before the call.
	writes []sighting
	stats  []stat
}

// Begin notes how the files stand before a call.
func (r *Recorder) Begin(ctx context.Context, work Work) (*Span, error) {
	if len(work.Paths) > 0 {
		return r.beginWrite(work)
	}
	span := &Span{recorder: r, work: work}
	err := r.await(ctx, func(ctx context.Context) (err error) {
		span.journal, err = r.checkpoint(ctx, &opening{work.Session, work.CallID, commandRole})
		return err
	})
	if err != nil {
		return nil, err
	}
	return span, nil
}

// End returns what the call changed, or nil if there is nothing to tell. It also works after a stop.
// If it fails, CatchUp tells of the changes later.
func (s *Span) End() (changed *event.FilesChanged, err error) {
	if len(s.work.Paths) > 0 {
		changed, err = s.endWrite(false)
		s.finish(err)
		return changed, err
	}
	r := s.recorder
	r.waiting.Add(1)
	defer r.waiting.Add(-1)
	finished := false
	err = r.exclusively(context.Background(), func() error {
		changed, err = s.endCommand()
		s.finish(err) // before any other scan can count it as running
		finished = true
		return err
	})
	if !finished {
		s.finish(err)
	}
	return changed, err
}

func (s *Span) finish(err error) {
	if err == nil {
		s.journal.discard()
	} else {
		s.journal.abandon()
	}
}

func (s *Span) endCommand() (*event.FilesChanged, error) {
	r, session := s.recorder, s.work.Session
	var next *opening
	if r.jobs[session] == nil && r.hasJob(session) {
		next = &opening{session, s.work.CallID, jobRole}
	}
	job, err := r.checkpoint(context.Background(), next)
	if err != nil {
		return nil, err
	}
	if job != nil {
		r.jobs[session] = job
		r.inBackground(func() { r.outlast(session) })
	}
	records, err := s.journal.records()
	if workspace.IsMissing(err) {
		return r.report(s.work.CallID, nil, map[string]reason{project: lost})
	}
	if err != nil {
		return nil, err
	}
	account := addUp(records)
	account.anything = account.anything || r.sweeping.Load() > 0
	changes, uncovered := account.judge(s.work.Expected)
	return r.report(s.work.CallID, changes, uncovered)
}

func (r *Recorder) report(callID string, changes []Change, uncovered map[string]reason) (*event.FilesChanged, error) {
	if len(changes) == 0 && len(uncovered) == 0 {
		return nil, nil
	}
	set, err := Save(r.options.Store, changes)
	if err != nil {
		return nil, err
	}
	return &event.FilesChanged{CallID: callID, Changes: set, Uncovered: summarize(uncovered)}, nil
}
