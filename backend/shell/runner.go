// Package shell runs command lines, in the foreground or as background jobs.
// No command waits for input, fills the memory or outlives Transom.
package shell

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

const liveInterval = 100 * time.Millisecond

// Runner starts commands and owns them until they end. It is safe for concurrent use.
type Runner struct {
	shell   func() interpreter
	open    context.Context
	close   context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex
	jobs  []*Job // oldest first
	onJob func(*Job)
}

// interpreter is a shell program.
type interpreter struct {
	name, path string
}

// NewRunner returns a runner. The shell is looked up at its first use.
func NewRunner() *Runner {
	r := &Runner{shell: sync.OnceValue(findInterpreter)}
	r.open, r.close = context.WithCancel(context.Background())
	return r
}

// Name returns the shell in use: "bash", "sh" or "powershell".
func (r *Runner) Name() string { return r.shell().name }

// Close ends every command and job, and waits for them.
func (r *Runner) Close() {
	r.mu.Lock()
	r.close()
	jobs := r.jobs
	r.mu.Unlock()
	r.running.Wait()
	for _, job := range jobs {
		job.process.plain.discard()
	}
}

// Run runs a command until it exits, the timeout passes or ctx ends. It fails
// only if the command cannot start. Pieces of output go to show, on the caller's goroutine.
func (r *Runner) Run(ctx context.Context, command Command, timeout time.Duration, show func(string)) (Report, error) {
	if !awaitLoginPath(ctx) {
		return neverStarted(), nil
	}
	live := newBuffer(liveLimit)
	r.mu.Lock()
	p, err := r.start(command, lifetime{timeout: timeout}, live)
	r.mu.Unlock()
	if err != nil {
		return Report{}, err
	}
	defer context.AfterFunc(ctx, p.stop)()

	ticker := time.NewTicker(liveInterval)
	defer ticker.Stop()
	for ended := false; !ended; {
		select {
		case <-ticker.C:
		case <-p.done:
			ended = true
		}
		if piece := live.take(ended).fit(liveLimit); piece != "" {
			show(piece)
		}
	}
	return p.report(), nil
}

// start needs r.mu, so that Close never misses a process.
func (r *Runner) start(command Command, life lifetime, copies ...*buffer) (*process, error) {
	if r.open.Err() != nil {
		return nil, errors.New("the command was not started, since Transom is quitting")
	}
	p, err := startProcess(r.open, r.shell(), command, copies...)
	if err != nil {
		return nil, fmt.Errorf("%s could not be started in %s: %w", r.Name(), command.Dir, err)
	}
	r.running.Go(func() { p.supervise(life) })
	return p, nil
}

// neverStarted reports a command that was cancelled first, with the code that a shell gives an interrupt.
func neverStarted() Report { return Report{State: Stopped, ExitCode: 130} }
