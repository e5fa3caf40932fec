package shell

import (
	"context"
	"io"
	"os"
	"os/exec"
	"time"

	"transom/backend/secret"
)

// grace is how long processes get to clean up or to finish printing before they are killed.
const grace = 150 * time.Millisecond

// lifetime says when a command is over. By default that is when its shell exits.
type lifetime struct {
	timeout time.Duration // 0 for none
	// linger keeps it going while anything holds its output, as "server &" does.
	linger bool
}

// process is a running shell with everything that it started.
type process struct {
	cmd    *exec.Cmd
	tree   *tree
	pipe   *os.File
	output *buffer
	plain  *transcript
	sink   io.Writer

	stop    context.CancelFunc
	stopped <-chan struct{}
	done    chan struct{}
	ending  Report // without output; set before done closes
}

func startProcess(ctx context.Context, shell interpreter, command Command, copies ...*buffer) (*process, error) {
	// One pipe for stdout and stderr keeps their order.
	pipe, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writer.Close()

	cmd := exec.Command(shell.path)
	cmd.Dir = command.Dir
	cmd.Env = append(environment(cmd.Environ()), command.Env...)
	cmd.Stdout, cmd.Stderr = writer, writer
	tree, err := startTree(cmd, shell, command)
	if err != nil {
		pipe.Close()
		return nil, err
	}

	p := &process{cmd: cmd, tree: tree, pipe: pipe, output: newBuffer(keptLimit), plain: newTranscript(command.Limits), done: make(chan struct{})}
	// The transcript comes first, so that it has whatever output announces as news.
	p.sink = io.MultiWriter(p.plain, p.output)
	for _, other := range copies {
		p.sink = io.MultiWriter(p.sink, other)
	}
	ctx, p.stop = context.WithCancel(ctx)
	p.stopped = ctx.Done()
	return p, nil
}

// supervise returns when the command is over and nothing of it runs.
func (p *process) supervise(life lifetime) {
	defer close(p.done)
	defer p.stop()
	exited := inBackground(func() { _ = p.cmd.Wait() }) // ProcessState tells how it ended
	drained := inBackground(func() {
		scrubbed := secret.NewWriter(p.sink)
		copyOutput(scrubbed, p.pipe)
		_ = scrubbed.Flush() // the sink is memory
	})

	state := p.await(exited, life.timeout)
	if state == Exited && life.linger {
		state = p.await(drained, 0)
	}
	if state != Exited {
		p.tree.terminate()
	}
	select {
	case <-drained:
	case <-time.After(grace):
	}
	survivors := p.tree.kill()
	<-exited
	stopCopying(p.pipe)
	<-drained
	p.pipe.Close()
	p.ending = Report{State: state, ExitCode: exitCode(p.cmd.ProcessState), Strays: survivors && state == Exited}
}

func (p *process) await(finished <-chan struct{}, timeout time.Duration) State {
	var expired <-chan time.Time
	if timeout > 0 {
		expired = time.After(timeout)
	}
	select {
	case <-finished:
		return Exited
	case <-expired:
		return TimedOut
	case <-p.stopped:
		return Stopped
	}
}

func (p *process) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// report hands over the output that no earlier report held.
func (p *process) report() Report {
	var report Report
	if p.ended() {
		report = p.ending
	}
	report.Colored = p.output.take(report.State != Running).apply(collapseProgress).fit(reportLimit)
	report.Plain = p.plain.take(report.State != Running)
	return report
}

func inBackground(work func()) <-chan struct{} {
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		work()
	}()
	return finished
}
