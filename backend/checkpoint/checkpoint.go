package checkpoint

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const lockPoll = 5 * time.Millisecond

// exclusively runs work while no other scan of the project does, here or in another process.
func (r *Recorder) exclusively(ctx context.Context, work func() error) error {
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := os.MkdirAll(r.folder, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(r.folder, lockFile))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer lock.Close()
	err := work()
	if r.life.Err() != nil {
		r.baseline.close()
	}
	return err
}

// await is exclusively for someone who waits. Close stops it too.
func (r *Recorder) await(ctx context.Context, work func(context.Context) error) error {
	r.waiting.Add(1)
	defer r.waiting.Add(-1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.life, cancel)()
	return r.exclusively(ctx, func() error { return work(ctx) })
}

// opening is a journal that is to begin at a checkpoint.
type opening struct {
	session, callID string
	role            role
}

// checkpoint scans, tells the commands and jobs that ran since the last scan, and seals the journals of those that are over.
func (r *Recorder) checkpoint(ctx context.Context, next *opening) (opened *journal, err error) {
	listening, err := r.journals.listening()
	if err != nil {
		return nil, err
	}
	// Only what was over before the scan has no more to tell after it.
	over := slices.DeleteFunc(slices.Clone(listening), func(j *journal) bool { return !j.abandoned() })
	var idle []string
	for session, job := range r.jobs {
		if !r.hasJob(session) {
			over, idle = append(over, job), append(idle, session)
		}
	}
	if next != nil { // before the scan, to hear of the writes that it misses
		if opened, err = r.journals.open(next.session, next.callID, next.role); err != nil {
			return nil, err
		}
		if err = r.tellOfOpenWrites(opened); err != nil {
			opened.discard()
			return nil, err
		}
	}
	if err = r.scanFor(ctx, listening); isDamage(err) {
		r.baseline.destroy()
		err = r.scanFor(ctx, listening)
	}
	if opened != nil {
		if err == nil {
			err = opened.append(record{CallID: next.callID, Began: time.Now().UnixNano()})
		}
		if err != nil {
			opened.discard()
		}
	}
	if err != nil {
		r.baseline.close()
		return nil, err
	}
	for _, j := range over {
		j.seal()
	}
	for _, session := range idle {
		delete(r.jobs, session)
	}
	return opened, nil
}

// isDamage is false for a full disk and the like, after which the baseline is as good as it was.
func isDamage(err error) bool {
	// The driver's error codes exist only with cgo.
	passing := []string{"disk is full", "database is locked", "out of memory"}
	return errors.Is(err, errBaseline) && !slices.ContainsFunc(passing, func(words string) bool { return strings.Contains(err.Error(), words) })
}

func (r *Recorder) scanFor(ctx context.Context, listening []*journal) error {
	r.locate()
	if err := r.baseline.refresh(); err != nil {
		return err
	}
	s := r.newScan(len(listening) > 0)
	if err := s.run(ctx); err != nil {
		return err
	}
	if s.dropExplained(listening); len(s.differences) > 0 || len(s.uncovered) > 0 {
		found, err := s.publish(ctx)
		if err != nil {
			return err
		}
		found.Shared = slices.ContainsFunc(listening, func(j *journal) bool { return j.session != listening[0].session })
		// Journals come first: after a crash in between, they hear the same again, which does no harm.
		if err := tell(withoutCoveredJobs(listening), found); err != nil {
			return err
		}
	}
	return s.commit()
}

// withoutCoveredJobs leaves out the jobs of sessions that run a command, which answers for them meanwhile.
func withoutCoveredJobs(all []*journal) []*journal {
	return slices.DeleteFunc(slices.Clone(all), func(job *journal) bool {
		return job.role == jobRole && slices.ContainsFunc(all, func(j *journal) bool { return j.role == commandRole && j.session == job.session })
	})
}
