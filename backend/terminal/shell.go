package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"
)

const (
	// grace is how long a shell gets to save its history, and its last output to arrive.
	grace = 500 * time.Millisecond
	// inputBacklog counts the writes that may wait for a program which doesn't read.
	inputBacklog = 1024
	maxCells     = 2000
)

// Size is a terminal's size in characters.
type Size struct{ Columns, Rows int }

func (s Size) bounded() Size {
	return Size{min(max(s.Columns, 2), maxCells), min(max(s.Rows, 1), maxCells)}
}

// Open starts a shell in dir. An empty command line stands for the user's own shell.
func (s *Set) Open(commandLine, dir string, size Size) (TerminalTab, error) {
	program, err := findProgram(commandLine)
	if err != nil {
		return TerminalTab{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return TerminalTab{}, errors.New("The project has been closed. Open it again to go on.")
	}
	if s.countShells() >= maxShells {
		return TerminalTab{}, fmt.Errorf("A project can have %d terminals at once. Close one first.", maxShells)
	}
	size = size.bounded()
	console, err := startConsole(program, dir, environment(), size)
	if err != nil {
		return TerminalTab{}, fmt.Errorf("%s could not be started: %w. Choose another shell in Settings.", program.name(), err)
	}
	ctx, stop := context.WithCancel(context.Background())
	t := &tab{
		info: TerminalTab{Title: program.name(), Columns: size.Columns, Rows: size.Rows},
		dir:  dir, stop: stop, console: console, input: make(chan []byte, inputBacklog),
	}
	s.add(t, func() (int, bool) { return t.supervise(ctx) })
	return t.info, nil
}

func (s *Set) countShells() (count int) {
	for _, t := range s.tabs {
		if !t.info.Job {
			count++
		}
	}
	return count
}

// Write queues input for a shell, in the order of the calls.
func (s *Set) Write(id string, data []byte) error {
	t, err := s.find(id)
	switch {
	case err != nil:
		return err
	case t.console == nil:
		return errors.New("A background job takes no input.")
	}
	select {
	case t.input <- data:
		return nil
	default:
		return errors.New("The program in this terminal is not reading its input. Wait for it, or close the terminal.")
	}
}

// Resize tells a shell its new size.
func (s *Set) Resize(id string, size Size) {
	t, err := s.find(id)
	if err != nil || t.console == nil {
		return
	}
	size = size.bounded()
	s.mu.Lock()
	t.info.Columns, t.info.Rows = size.Columns, size.Rows
	s.mu.Unlock()
	t.console.resize(size)
}

// Folders returns where a relative path in a tab's output may start, the likeliest first.
func (s *Set) Folders(id string) []string {
	t, err := s.find(id)
	switch {
	case err != nil:
		return nil
	case t.console == nil:
		return []string{t.dir}
	}
	return append(t.console.folders(), t.dir)
}

// supervise returns when the shell has ended, by itself or with ctx.
func (t *tab) supervise(ctx context.Context) (exitCode int, stopped bool) {
	exited := inBackground(func() { exitCode = t.console.wait() })
	drained := inBackground(func() { _, _ = io.Copy(t.output, t.console.output) }) // an error is how a terminal ends
	fed := inBackground(func() { t.feed(ctx) })
	select {
	case <-exited:
		t.output.release()
		awaitBriefly(drained)
	case <-ctx.Done():
		stopped = true
		t.console.hangUp()
		awaitBriefly(exited)
		t.console.kill()
		<-exited
	}
	t.stop()
	t.console.close()
	<-drained
	<-fed
	return exitCode, stopped
}

func (t *tab) feed(ctx context.Context) {
	for {
		select {
		case data := <-t.input:
			_, _ = t.console.input.Write(data) // fails only once the shell has gone
		case <-ctx.Done():
			return
		}
	}
}

func awaitBriefly(done <-chan struct{}) {
	select {
	case <-done:
	case <-time.After(grace):
	}
}

func inBackground(work func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	return done
}
