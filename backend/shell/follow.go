package shell

import "io"

// followLimit bounds the output that waits for a slow follower, in bytes.
const followLimit = 128 << 10

// OnJob has started told of each job from now on. It must not call the runner before it returns.
func (r *Runner) OnJob(started func(*Job)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.onJob = started
}

// Follow copies the job's output to one onlooker, and returns when the job has ended.
// It takes nothing from Read, and a slow onlooker misses output rather than hold the job up.
func (j *Job) Follow(onlooker io.Writer) (exitCode int, stopped bool) {
	for ended := false; !ended; {
		select {
		case <-j.live.news:
		case <-j.process.done:
			ended = true
		}
		_, _ = io.WriteString(onlooker, j.live.take(ended).fit(followLimit))
	}
	return j.process.ending.ExitCode, j.process.ending.State == Stopped
}

// Interrupt has the job end, and leaves its last output for Read.
func (j *Job) Interrupt() { j.process.stop() }
