package shell

import (
	"context"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

const pipedGrace = 500 * time.Millisecond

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
	cmd  *exec.Cmd
}

// ExitCode may be asked once Done has closed.
func (p *Piped) ExitCode() int { return exitCode(p.cmd.ProcessState) }

// Program returns the command that runs a program with exactly these arguments.
func Program(name string, args ...string) Command {
	line, quote := "exec", `'\''`
	if findInterpreter().name == "powershell" {
		line, quote = "&", "''"
	}
	words := []string{line}
	for _, word := range append([]string{name}, args...) {
		words = append(words, "'"+strings.ReplaceAll(word, "'", quote)+"'")
	}
	command := Command{Line: strings.Join(words, " ")}
	if runtime.GOOS == "windows" {
		command.Env = []string{"MSYS2_ARG_CONV_EXCL=*"} // or Git Bash takes the /c of cmd /c for a path
	}
	return command
}

// StartPiped runs a command until it exits or ctx ends. Like any other, it can't outlive Transom.
func StartPiped(ctx context.Context, command Command, stderr io.Writer) (*Piped, error) {
	if !awaitLoginPath(ctx) {
		return nil, ctx.Err()
	}
	return startPiped(ctx, command, stderr)
}

func startPiped(ctx context.Context, command Command, stderr io.Writer) (*Piped, error) {
	output, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writer.Close()
	shell := findInterpreter()
	cmd := exec.Command(shell.path)
	cmd.Dir = command.Dir
	cmd.Env = append(environment(cmd.Environ()), command.Env...)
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
			started.terminate() // which docker passes on to its container
			select {
			case <-exited:
			case <-time.After(pipedGrace):
			}
		}
		started.kill()
		<-exited
	})
	return &Piped{Input: input, Output: output, Done: done, cmd: cmd}, nil
}
