package engine

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"transom/backend/agent"
	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/permission"
	"transom/backend/session"
	"transom/backend/tool"
)

const (
	commitTool = "git_commit"
	// maxSpelled is how many of a commit's files the gate is shown.
	maxSpelled = 100
)

func commitIntent(message string, paths []string) event.Intent {
	subject := session.TitleOf(message)
	words := []string{"git", "commit", "-m"}
	for _, word := range append([]string{subject, "--"}, paths[:min(len(paths), maxSpelled)]...) {
		if quoted, err := syntax.Quote(word, syntax.LangBash); err == nil {
			words = append(words, quoted)
		}
	}
	return event.Intent{Effect: event.EffectRun, Tool: commitTool, Path: ".", Summary: "Commit: " + subject, Command: strings.Join(words, " ")}
}

// judge rules on a commit. To start a plan is to allow its commits, so only read-only mode and the user's own rules stand in the way.
func (c *taskCrew) judge(intent event.Intent) (asks bool, err error) {
	values, err := c.engine.settings(c.id())
	if err != nil {
		return false, err
	}
	policy := c.engine.policy(values)
	if policy.Mode == permission.ReadOnly {
		return false, awaitsUser("A plan can't be carried out in read-only mode.", "Choose another permission mode, then send /agent.")
	}
	policy.Mode = permission.Auto
	verdict := c.engine.gate.Judge(policy, intent)
	if verdict.Decision == permission.Deny {
		return false, awaitsUser("Each step of a plan ends in a commit. "+verdict.Reason, "Change that rule, then send /agent.")
	}
	return verdict.Decision == permission.Confirm && verdict.By == event.ByRule, nil
}

// mayBegin spares the user the cost of work that could never be committed.
func (c *taskCrew) mayBegin() error {
	_, err := c.judge(commitIntent("A step", nil))
	return err
}

// hooksNeedConsent holds where a commit would run hooks on the worker's files, and commands are not free to run.
func (c *taskCrew) hooksNeedConsent(ctx context.Context) bool {
	values, err := c.engine.settings(c.id())
	if err != nil {
		return true
	}
	if policy := c.engine.policy(values); policy.Mode == permission.Auto || !policy.Trusted() {
		return false
	}
	programs, err := git.ConfiguredPrograms(ctx, c.side.options.Workspace.Root())
	return err != nil || len(programs.Hooks) > 0
}

func (c *taskCrew) MayCommit(ctx context.Context, message string, paths []string) error {
	intent := commitIntent(message, paths)
	if asks, err := c.judge(intent); err != nil || !asks && !c.hooksNeedConsent(ctx) {
		return err
	}
	arguments, err := json.Marshal(map[string]any{"message": message, "paths": paths})
	if err != nil {
		return err
	}
	call := event.ToolCall{ID: "commit_" + rand.Text(), Name: commitTool, Arguments: string(arguments)}
	if err := c.Record(event.ChecksStarted{Calls: []event.ToolCall{call}}); err != nil {
		return err
	}
	asking := tool.Tool{Spec: event.ToolSpec{Name: commitTool}, Prepare: func(context.Context, tool.Session, string) (tool.Action, error) {
		return tool.Action{Intent: intent, Run: func(context.Context) (tool.Result, error) { return tool.Result{Content: "Allowed."}, nil }}, nil
	}}
	return c.engine.withAgent(c.active, func(a *agent.Agent) error {
		result, err := a.Perform(ctx, call, &asking)
		if err == nil && result.Outcome != event.OutcomeOK {
			return awaitsUser("The step's commit was not allowed.", "Send a message to guide its worker, or /agent to be asked again.")
		}
		return err
	})
}
