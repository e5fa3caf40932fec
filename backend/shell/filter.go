package shell

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"
)

const (
	answerLimit = 4 << 20
	strayPoll   = time.Second
)

// Filter is a command that reads Input and prints an answer.
type Filter struct {
	Line, Dir string
	Variables []string
	Input     string
	Timeout   time.Duration
}

// Answer is how a filter ended, and the start and end of each stream. A signal gives an ExitCode of 128 plus its number.
type Answer struct {
	State          State
	ExitCode       int
	Stdout, Stderr string
}

// RunFilter fails only if the command cannot start. What a filter leaves running when it exits, such as a sound, lasts until Close.
func (r *Runner) RunFilter(ctx context.Context, filter Filter) (Answer, error) {
	if !awaitLoginPath(ctx) || ctx.Err() != nil {
		return Answer{State: Stopped}, nil
	}
	var readers, writers [3]*os.File
	for i := range readers {
		var err error
		if readers[i], writers[i], err = os.Pipe(); err != nil {
			return Answer{}, err
		}
		defer readers[i].Close()
		defer writers[i].Close()
	}
	cmd := exec.Command(r.shell().path)
	cmd.Dir = filter.Dir
	cmd.Env = append(environment(cmd.Environ()), filter.Variables...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = readers[0], writers[1], writers[2]
	started, err := startTree(cmd, r.shell(), Command{Line: filter.Line, Dir: filter.Dir})
	_ = errors.Join(readers[0].Close(), writers[1].Close(), writers[2].Close())
	if err != nil {
		return Answer{}, err
	}
	go func() {
		_, _ = io.WriteString(writers[0], filter.Input) // it need not read its input
		writers[0].Close()
	}()
	stdout, stderr := capture(readers[1], answerLimit), capture(readers[2], reportLimit)
	exited := inBackground(func() { _ = cmd.Wait() }) // ProcessState tells how it ended

	state := Exited
	select {
	case <-exited:
	case <-time.After(filter.Timeout):
		state = TimedOut
	case <-ctx.Done():
		state = Stopped
	}
	if state == Exited {
		r.outwait(started)
	} else {
		started.terminate()
		select {
		case <-exited:
		case <-time.After(grace):
		}
		started.kill()
		<-exited
	}
	return Answer{State: state, ExitCode: exitCode(cmd.ProcessState), Stdout: stdout(), Stderr: stderr()}, nil
}

// capture reads a pipe until its result is called.
func capture(pipe *os.File, limit int) func() string {
	kept := newBuffer(limit)
	drained := inBackground(func() { copyOutput(kept, pipe) })
	return func() string {
		stopCopying(pipe)
		<-drained
		return kept.take(true).fit(limit)
	}
}

// outwait releases a tree once its last process has ended, or the runner closes.
func (r *Runner) outwait(started *tree) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.open.Err() != nil || !started.mayLinger() {
		started.kill()
		return
	}
	r.running.Go(func() {
		defer started.kill()
		for started.mayLinger() {
			select {
			case <-r.open.Done():
				return
			case <-time.After(strayPoll):
			}
		}
	})
}
