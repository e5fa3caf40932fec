package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/sandbox"
	"transom/backend/secret"
	"transom/backend/shell"
	"transom/backend/tool"
	"transom/backend/worktree"
)

// setUpBytes is how much of a failed set-up's output its error quotes.
const setUpBytes = 2000

// setUp returns what prepares a worktree under a session's settings, or nil.
func (e *Engine) setUp(id string, record func(...event.Payload) error) (func(context.Context, *worktree.Tree) error, error) {
	values, err := e.settings(id)
	if err != nil {
		return nil, err
	}
	line := config.WorktreeSetup.In(values)
	if line == "" {
		if file := values.ProjectFile; file != nil && !file.Trusted && file.Values[config.WorktreeSetup.Key] != "" {
			e.hooks.tellOnce("Worktrees are not set up, since worktree.setup in " + config.ProjectFileName + " does not run until you trust this folder.")
		}
		return nil, nil
	}
	return func(ctx context.Context, tree *worktree.Tree) error {
		started := event.SetUpStarted{ID: "setup_" + rand.Text(), Title: cmp.Or(tree.Title, tree.Name), Command: secret.Scrub(line)}
		if err := record(started); err != nil {
			return err
		}
		command := shell.Command{
			Line: line, Dir: tree.Dir(), Env: []string{"TRANSOM_PROJECT_DIR=" + e.project().Root()},
			Limits: tool.Limits{ResultBytes: setUpBytes, SpillDir: e.spillDir},
		}
		// It may run scripts that the agent wrote, so it gets no more room than the agent's own commands.
		if command.Sandbox = e.sandboxPolicy(values, e.policy(values)); command.Sandbox != nil {
			command.Sandbox.Project = tree.Top()
		}
		began, timeout := time.Now(), milliseconds(config.WorktreeSetupTimeout.In(values))
		report, err := e.shell.Run(ctx, command, timeout, func(text string) {
			e.options.Listener.Delta(event.Delta{Session: id, Kind: event.DeltaOutput, CallID: started.ID, Text: secret.Scrub(text)})
		})
		ended := event.SetUpEnded{ID: started.ID, Outcome: event.OutcomeOK, Output: secret.Scrub(report.Colored), DurationMs: time.Since(began).Milliseconds()}
		if err = cmp.Or(ctx.Err(), err, setUpFailure(report, timeout, command.Sandbox)); ctx.Err() != nil {
			ended.Outcome = event.OutcomeCancelled
		} else if err != nil {
			ended.Outcome = event.OutcomeFailed
		}
		return cmp.Or(record(ended), err)
	}, nil
}

func setUpFailure(report shell.Report, timeout time.Duration, confined *sandbox.Policy) error {
	problem := &event.Problem{
		Code:   event.ProblemSetup,
		Cause:  fmt.Sprintf("The set-up of the worktree ended with exit code %d.", report.ExitCode),
		Remedy: "Mend or clear the setting worktree.setup, then try again.",
	}
	switch {
	case report.State == shell.TimedOut:
		problem.Cause = fmt.Sprintf("The set-up of the worktree did not end within %g s.", timeout.Seconds())
		problem.Remedy = "Raise worktree.setupTimeoutMs or mend worktree.setup, then try again."
	case report.ExitCode == 0:
		return nil
	case confined != nil && !confined.Network:
		problem.Remedy += " It ran in the sandbox, which has no network until sandbox.network is on."
	}
	if output := strings.TrimSpace(secret.Scrub(report.Plain)); output != "" {
		problem.Cause += "\n" + output + "\n"
	}
	return problem
}
