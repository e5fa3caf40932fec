package shelltool

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"time"

	"transom/backend/event"
	"transom/backend/shell"
	"transom/backend/tool"
	"transom/backend/workspace"
)

const (
	defaultTimeout = 120 * time.Second
	maxTimeout     = 1800 * time.Second
	// maxCommand stays under the 128 KiB that Linux allows one argument.
	maxCommand = 120_000
	// firstOutputPatience is how long the start of a job waits for it to print.
	firstOutputPatience = 2 * time.Second
)

//go:embed shell.md
var shellDescription string

type shellArgs struct {
	Command    string  `json:"command"`
	Cwd        string  `json:"cwd,omitempty"`
	Timeout    float64 `json:"timeout,omitempty" jsonschema:"Seconds until it is killed. Default 120, at most 1800"`
	Background bool    `json:"background,omitempty" jsonschema:"Run with no timeout, as a job for shell_job"`
	Outside    bool    `json:"outside_sandbox,omitempty" jsonschema:"Only if it was blocked"`
}

func newShell(w *workspace.Workspace, r *shell.Runner) tool.Tool {
	return tool.Define("shell", shellDescription, func(_ context.Context, session tool.Session, args shellArgs) (tool.Action, error) {
		if err := args.check(); err != nil {
			return tool.Action{}, err
		}
		dir, err := findFolder(w, args.Cwd)
		if err != nil {
			return tool.Action{}, err
		}
		command := shell.Command{Line: args.Command, Dir: dir.Abs, Limits: session.Limits()}
		command.Limits.ResultBytes -= statusRoom
		summary := "Run " + command.Title()
		confinement := session.Sandbox()
		escapes := confinement != nil && args.Outside
		if !escapes {
			command.Sandbox = confinement
		}
		run := func(ctx context.Context) (tool.Result, error) {
			return runCommand(ctx, r, session, command, args.timeout())
		}
		if args.Background {
			summary += " in the background"
			run = func(ctx context.Context) (tool.Result, error) { return startJob(ctx, r, session, command) }
		}
		if escapes {
			summary += " outside the sandbox"
		}
		intent := event.Intent{
			Effect: event.EffectRun, Summary: summary, Command: args.Command, Path: dir.Name, Outside: dir.Outside,
			Sandboxed: command.Sandbox != nil, Escapes: escapes,
		}
		return tool.Action{Intent: intent, Run: run}, nil
	})
}

func (a shellArgs) check() error {
	switch {
	case strings.TrimSpace(a.Command) == "":
		return errors.New("the command is empty; give the command line to run")
	case strings.ContainsRune(a.Command, 0):
		return errors.New(`the command holds a NUL character, which no shell accepts; produce it with printf '\0'`)
	case len(a.Command) > maxCommand:
		return fmt.Errorf("the command is over %d bytes long; put it in a script with file_write and run that", maxCommand)
	case a.Timeout < 0:
		return errors.New("the timeout is negative; give it in seconds, or set background for a command without one")
	}
	return nil
}

// timeout caps what it could refuse, since models often give milliseconds.
func (a shellArgs) timeout() time.Duration {
	if a.Timeout == 0 {
		return defaultTimeout
	}
	return max(time.Duration(min(a.Timeout, maxTimeout.Seconds())*float64(time.Second)), time.Millisecond)
}

func findFolder(w *workspace.Workspace, cwd string) (workspace.Path, error) {
	if cwd == "" {
		cwd = "."
	}
	dir, err := w.Resolve(cwd)
	if err != nil {
		return dir, err
	}
	if err := dir.CheckFolder(); err != nil {
		return dir, fmt.Errorf("%w. Give another cwd, or none for the project root", err)
	}
	return dir, nil
}

func runCommand(ctx context.Context, r *shell.Runner, session tool.Session, command shell.Command, timeout time.Duration) (tool.Result, error) {
	report, err := r.Run(ctx, command, timeout, session.Output)
	if err != nil {
		return tool.Result{}, err
	}
	title := command.Title()
	switch {
	case report.State == shell.TimedOut:
		advice := fmt.Sprintf("Raise timeout (at most %g), or set background", maxTimeout.Seconds())
		if timeout == maxTimeout {
			advice = "Set background"
		}
		return result(command, report, fmt.Sprintf("Stopped %s after %g s", title, timeout.Seconds()),
			fmt.Sprintf("Timed out after %g s and was killed. %s if it needs longer or never ends.", timeout.Seconds(), advice)), nil
	case report.State == shell.Stopped:
		return result(command, report, "Stopped "+title, "Stopped before it finished."), nil
	case report.ExitCode != 0:
		return result(command, report, "Ran "+title, fmt.Sprintf("Exit code %d.", report.ExitCode)), nil
	case strings.TrimSpace(report.Plain) == "":
		return result(command, report, "Ran "+title, "Exit code 0, no output."), nil
	}
	return result(command, report, "Ran "+title, ""), nil
}

func startJob(ctx context.Context, r *shell.Runner, session tool.Session, command shell.Command) (tool.Result, error) {
	job, err := r.Start(ctx, session.ID(), command)
	if err != nil {
		return tool.Result{}, err
	}
	report := job.First(ctx, firstOutputPatience)
	if report.State != shell.Running {
		return result(command, report, "Ran "+command.Title(), jobStatus(job, report)), nil
	}
	return result(command, report, "Started "+command.Title()+" in the background",
		job.ID+" is running. Use shell_job to read its output or stop it."), nil
}
