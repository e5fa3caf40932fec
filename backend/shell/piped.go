package shell

import (
	"context"
	"io"
	"os"
	"os/exec"
	"time"
)

// FindProgram looks a program up on the PATH that commands get.
func FindProgram(ctx context.Context, name string) (string, error) {
	if adopted := adopting.Load(); adopted != nil {
		select {
		case <-*adopted:
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	return exec.LookPath(name)
}

// Piped is a command that is talked to through its standard input and output.
type Piped struct {
	Input  io.WriteCloser
	Output io.ReadCloser
	// Done closes once the command and all that it started have ended.
	Done <-chan struct{}
}

// StartPiped runs a command until it exits or ctx ends. Like any other, it can't outlive Transom.
func StartPiped(ctx context.Context, command Command, stderr io.Writer) (*Piped, error) {
	output, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writer.Close()
	shell := findInterpreter()
	cmd := exec.Command(shell.path)
	cmd.Dir = command.Dir
	cmd.Env = environment(cmd.Environ())
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = writer, stderr, time.Second
	input, err := cmd.StdinPipe()
	var started *tree
	if err == nil {
		started, err = startTree(cmd, shell, command)
	}
	if err != nil {
		output.Close()
		return nil, err
	}
	exited := inBackground(func() { _ = cmd.Wait() }) // stderr tells why
	done := inBackground(func() {
		select {
		case <-exited:
		case <-ctx.Done():
		}
		started.kill()
		<-exited
	})
	return &Piped{Input: input, Output: output, Done: done}, nil
}
