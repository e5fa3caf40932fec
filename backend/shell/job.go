package shell

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	maxRunningJobs = 8  // in each session
	maxEndedJobs   = 32 // over all sessions; older ones are forgotten
	// settleTime lets the rest of a burst of output, or an early failure, into the same report.
	settleTime = 200 * time.Millisecond
)

// Job is a command that runs in the background.
type Job struct {
	// ID is random, so one from before a restart names no job.
	ID      string
	Command Command

	session string
	process *process
	live    *buffer // a copy of the output, for Follow
}

// Start begins a job that belongs to a session. It runs until it ends, is stopped, or the runner closes.
func (r *Runner) Start(ctx context.Context, session string, command Command) (*Job, error) {
	if !awaitLoginPath(ctx) {
		return nil, ctx.Err()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if running := r.runningJobs(session); len(running) >= maxRunningJobs {
		return nil, fmt.Errorf("a session can run %d jobs at once; stop one first. Running: %s", maxRunningJobs, strings.Join(running, ", "))
	}
	live := newBuffer(followLimit)
	p, err := r.start(command, lifetime{linger: true}, live)
	if err != nil {
		return nil, err
	}
	job := &Job{ID: "job-" + strings.ToLower(rand.Text()[:6]), Command: command, session: session, process: p, live: live}
	r.forgetOldJobs()
	r.jobs = append(r.jobs, job)
	if r.onJob != nil {
		r.onJob(job)
	}
	return job, nil
}

// Job finds one of a session's jobs.
func (r *Runner) Job(session, id string) (*Job, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, job := range r.jobs {
		if job.session == session && job.ID == id {
			return job, nil
		}
	}
	others := "No job is running"
	if running := r.runningJobs(session); len(running) > 0 {
		others = "Running: " + strings.Join(running, ", ")
	}
	return nil, fmt.Errorf("this session has no job %.40q. Jobs end when Transom quits, so start it again if it is still needed. %s", id, others)
}

// HasJob reports whether a session has a job that has not ended.
func (r *Runner) HasJob(session string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.runningJobs(session)) > 0
}

// StopJobs ends a session's jobs, and reports whether it ever had one.
func (r *Runner) StopJobs(session string) bool {
	r.mu.Lock()
	jobs := slices.DeleteFunc(slices.Clone(r.jobs), func(job *Job) bool { return job.session != session })
	r.mu.Unlock()
	for _, job := range jobs {
		job.process.stop()
	}
	for _, job := range jobs {
		<-job.process.done
	}
	return len(jobs) > 0
}

// runningJobs describes each job of a session that has not ended.
func (r *Runner) runningJobs(session string) []string {
	var running []string
	for _, job := range r.jobs {
		if job.session == session && !job.process.ended() {
			running = append(running, fmt.Sprintf("%s (%s)", job.ID, job.Command.Title()))
		}
	}
	return running
}

func (r *Runner) forgetOldJobs() {
	ended := 0
	for i, job := range slices.Backward(r.jobs) {
		if !job.process.ended() {
			continue
		}
		if ended++; ended > maxEndedJobs {
			job.process.plain.discard()
			r.jobs = slices.Delete(r.jobs, i, i+1)
		}
	}
}

// First is Read for a job that has just begun. If ctx ends meanwhile, so does the job.
func (j *Job) First(ctx context.Context, patience time.Duration) Report {
	j.awaitOutput(ctx, patience)
	if ctx.Err() != nil {
		return j.Stop()
	}
	return j.process.report()
}

// Read reports the job's state and new output. If there is none, it waits for some, up to patience.
func (j *Job) Read(ctx context.Context, patience time.Duration) Report {
	j.awaitOutput(ctx, patience)
	return j.process.report()
}

func (j *Job) awaitOutput(ctx context.Context, patience time.Duration) {
	j.wait(ctx, j.process.output.news, patience)
	j.wait(ctx, nil, min(settleTime, patience))
}

func (j *Job) wait(ctx context.Context, news <-chan struct{}, limit time.Duration) {
	select {
	case <-news:
	case <-j.process.done:
	case <-ctx.Done():
	case <-time.After(limit):
	}
}

// Stop ends the job, if it still runs, and reports its last output.
func (j *Job) Stop() Report {
	j.process.stop()
	<-j.process.done
	return j.process.report()
}
