package shelltool

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"time"

	"transom/backend/event"
	"transom/backend/shell"
	"transom/backend/tool"
)

// readPatience spares the model a step for each look at a quiet job.
const readPatience = 10 * time.Second

//go:embed shell_job.md
var shellJobDescription string

type shellJobArgs struct {
	ID     string `json:"id"`
	Action string `json:"action" jsonschema:"read or stop"`
}

func newShellJob(r *shell.Runner) tool.Tool {
	return tool.Define("shell_job", shellJobDescription, func(_ context.Context, session tool.Session, args shellJobArgs) (tool.Action, error) {
		if args.Action != "read" && args.Action != "stop" {
			return tool.Action{}, fmt.Errorf(`there is no action %.40q; use "read" or "stop"`, args.Action)
		}
		job, err := r.Job(session.ID(), strings.TrimSpace(args.ID))
		if err != nil {
			return tool.Action{}, err
		}
		if args.Action == "stop" {
			return stopJob(job), nil
		}
		return readJob(job), nil
	})
}

func readJob(job *shell.Job) tool.Action {
	return tool.Action{
		Intent: event.Intent{Effect: event.EffectNone, Summary: "Check on " + job.Command.Title()},
		Run: func(ctx context.Context) (tool.Result, error) {
			report := job.Read(ctx, readPatience)
			return jobResult(job, report, "Checked on "), nil
		},
	}
}

func stopJob(job *shell.Job) tool.Action {
	return tool.Action{
		Intent: event.Intent{Effect: event.EffectNone, Summary: "Stop " + job.Command.Title()},
		Run: func(context.Context) (tool.Result, error) {
			return jobResult(job, job.Stop(), "Stopped "), nil
		},
	}
}

func jobResult(job *shell.Job, report shell.Report, verb string) tool.Result {
	status := jobStatus(job, report)
	if report.Plain == "" {
		status += " No new output."
	}
	outcome := result(job.Command, report, verb+job.Command.Title(), status)
	if report.State == shell.Stopped {
		// That was asked for, so the code of the signal would only look like a failure.
		outcome.Failed, outcome.Display.ExitCode = false, nil
	}
	return outcome
}

func jobStatus(job *shell.Job, report shell.Report) string {
	switch report.State {
	case shell.Running:
		return job.ID + " is still running."
	case shell.Exited:
		return fmt.Sprintf("%s has ended with exit code %d.", job.ID, report.ExitCode)
	default:
		return job.ID + " was stopped."
	}
}
