package checkpoint

import (
	"context"
	"maps"
	"slices"
	"time"

	"transom/backend/event"
	"transom/backend/workspace"
)

// jobPoll is how soon the end of a job is noticed while its session is idle.
const jobPoll = 500 * time.Millisecond

// CatchUp returns what a session's background jobs, and calls cut short by a crash, have changed since it was last asked.
func (r *Recorder) CatchUp(ctx context.Context, session string) (late []event.FilesChanged, err error) {
	own, err := r.journalsOf(session)
	if len(own) == 0 {
		return nil, err
	}
	if slices.ContainsFunc(own, func(j *journal) bool { return j.role == jobRole || j.role == commandRole && j.abandoned() }) {
		if err := r.await(ctx, func(ctx context.Context) error { return r.turnPage(ctx, session) }); err != nil {
			return nil, err
		}
		if own, err = r.journalsOf(session); err != nil {
			return nil, err
		}
	}
	own = slices.DeleteFunc(own, func(j *journal) bool { return j.role != endedRole && (j.role != fileRole || !j.abandoned()) })
	for _, j := range own {
		changed, err := r.settle(j)
		if err != nil {
			return nil, err
		}
		if changed != nil {
			late = append(late, *changed)
		}
	}
	for _, j := range own {
		j.discard()
	}
	return late, nil
}

// HasLeftovers reports whether a job or a call of the session is over, and CatchUp has not yet told of it.
func (r *Recorder) HasLeftovers(session string) bool {
	own, _ := r.journalsOf(session) // CatchUp would fail in the same way
	return slices.ContainsFunc(own, (*journal).abandoned)
}

func (r *Recorder) journalsOf(session string) ([]*journal, error) {
	all, err := r.journals.list()
	key := shortHash(session)
	return slices.DeleteFunc(all, func(j *journal) bool { return j.session != key }), err
}

// turnPage scans, and gives a job that still runs a new journal in place of its old one.
func (r *Recorder) turnPage(ctx context.Context, session string) error {
	old := r.jobs[session]
	if old == nil || !r.hasJob(session) {
		_, err := r.checkpoint(ctx, nil)
		return err
	}
	next, err := r.checkpoint(ctx, &opening{session, old.callID, jobRole})
	if err == nil {
		old.seal()
		r.jobs[session] = next
	}
	return err
}

// settle reports a journal that no End will.
func (r *Recorder) settle(j *journal) (*event.FilesChanged, error) {
	records, err := j.records()
	if len(records) == 0 {
		if workspace.IsMissing(err) {
			err = nil
		}
		return nil, err
	}
	if j.role == fileRole {
		span := Span{recorder: r, work: Work{CallID: records[0].CallID}, writes: records[0].Writing}
		return span.endWrite(true)
	}
	account := addUp(records)
	changes, uncovered := account.judge(func(string) bool { return false })
	// A server that writes an ignored log would else be news before every request.
	maps.DeleteFunc(uncovered, func(path string, _ reason) bool {
		_, told := r.told.LoadOrStore([3]string{j.session, account.callID, path}, true)
		return told
	})
	return r.report(account.callID, changes, uncovered)
}

// outlast scans when a session's last job has ended, so that what the user does afterwards is not put down to it.
func (r *Recorder) outlast(session string) {
	ticker := time.NewTicker(jobPoll)
	defer ticker.Stop()
	for r.hasJob(session) {
		select {
		case <-ticker.C:
		case <-r.life.Done():
			return
		}
	}
	_ = r.exclusively(r.life, func() (err error) { // after a failure, the next scan does it
		if r.jobs[session] != nil {
			_, err = r.checkpoint(r.life, nil)
		}
		return err
	})
}
