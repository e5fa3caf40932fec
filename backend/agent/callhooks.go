package agent

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/diff"
	"transom/backend/event"
	"transom/backend/hook"
	"transom/backend/permission"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

const maxToldArgumentBytes = 2000

func (c *call) occasion(moment hook.Event, fields map[string]any) hook.Occasion {
	return hook.Occasion{Event: moment, Call: &hook.Call{ToolCall: c.ToolCall, Intent: c.action.Intent}, Fields: fields}
}

// guard runs the hooks before a call, and takes the arguments of the last one that gave any.
func (c *call) guard(ctx context.Context) (err error) {
	if c.guards, err = c.agent.fire(ctx, c.occasion(hook.PreToolUse, nil), ""); err != nil || c.guards.first(event.HookBlocked, event.HookStopped) != nil {
		return err
	}
	for _, ran := range c.guards {
		if ran.Arguments != "" {
			c.Arguments = ran.Arguments
			c.rewriting = "\nA hook changed this call's arguments to " + textfile.Shorten(ran.Arguments, maxToldArgumentBytes)
		}
	}
	return nil
}

// judge joins what the hooks said with the gate's verdict. A hook's allow counts for as much as an allow rule for the tool.
func (c *call) judge() permission.Verdict {
	byHook := func(decision permission.Decision, ran *event.HookRan, reason string) permission.Verdict {
		return permission.Verdict{Decision: decision, Ruling: event.Ruling{By: event.ByHook, Reason: reason, Rule: ran.Command}}
	}
	explained := func(ran *event.HookRan, deed string) string {
		if ran.Reason == "" {
			return fmt.Sprintf("The hook at %s:%d %s.", ran.File, ran.Line, deed)
		}
		return refusal(ran, deed)
	}
	if ran := c.guards.first(event.HookBlocked, event.HookStopped); ran != nil {
		return byHook(permission.Deny, ran, refusal(ran, "blocked this call"))
	}
	policy := c.rules.Policy
	verdict := c.agent.Gate.Judge(policy, c.action.Intent)
	if ran := c.guards.first(event.HookAsked); ran != nil && verdict.Decision != permission.Deny {
		if verdict.Decision == permission.Allow {
			verdict.Reason = ""
		}
		return byHook(permission.Confirm, ran, strings.TrimSpace(verdict.Reason+" "+explained(ran, "wants you to decide")))
	}
	if ran := c.guards.first(event.HookAllowed); ran != nil && verdict.Decision == permission.Confirm && policy.Mode != permission.ReadOnly {
		subject := c.action.Intent.Tool
		if c.action.Intent.Effect == event.EffectWrite {
			subject = "edit"
		}
		policy.Allow = append(slices.Clip(policy.Allow), permission.Rule{Text: subject})
		if c.agent.Gate.Judge(policy, c.action.Intent).Decision == permission.Allow {
			return byHook(permission.Allow, ran, explained(ran, "allowed this call"))
		}
	}
	return verdict
}

// review runs the hooks after a call, and adds to its result what they did to its files. Its error ends the run.
func (c *call) review(ctx context.Context, result *event.ToolResult) error {
	if result.Outcome == event.OutcomeCancelled || ctx.Err() != nil {
		return nil
	}
	response := map[string]any{"success": true, "content": result.Content}
	if result.Display.ExitCode != nil {
		maps.Copy(response, map[string]any{"stdout": result.Content, "stderr": "", "interrupted": false, "exit_code": *result.Display.ExitCode})
	}
	occasion := c.occasion(hook.PostToolUse, map[string]any{"tool_response": response, "duration_ms": result.DurationMs})
	if result.Outcome == event.OutcomeFailed {
		occasion = c.occasion(hook.PostToolUseFailure, map[string]any{"error": result.Content, "is_interrupt": false, "duration_ms": result.DurationMs})
	}
	answerable := ""
	if effect := c.action.Intent.Effect; !c.readOnly() && effect != event.EffectNone && effect != event.EffectRead {
		answerable, c.agent.hooked.lastChange = c.ID, c.ID
	}
	run, err := c.agent.due(occasion)
	if run == nil {
		return err
	}
	written := c.readWritten(occasion.Call.Root, result.Display.AllDiffs())
	runs, err := c.agent.record(ctx, run, answerable)
	for _, file := range written {
		err = cmp.Or(err, c.tellChange(result, file))
	}
	return cmp.Or(err, runs.ending())
}

// writtenFile is a file as a call left it.
type writtenFile struct {
	workspace.Path
	text textfile.File
}

func (c *call) readWritten(root string, diffs []event.Diff) (files []writtenFile) {
	for _, change := range diffs {
		path := workspace.Path{Name: change.Path, Abs: filepath.FromSlash(change.Path)}
		if !filepath.IsAbs(path.Abs) {
			path.Abs = filepath.Join(root, path.Abs)
		}
		if text, err := path.ReadText(); err == nil {
			files = append(files, writtenFile{path, text})
		}
	}
	return files
}

// tellChange shows the model what a hook, such as a formatter, made of its edit, so that its next one fits.
func (c *call) tellChange(result *event.ToolResult, file writtenFile) error {
	now, err := file.ReadText()
	if err == nil && bytes.Equal(now.Bytes(), file.text.Bytes()) {
		return nil
	}
	told := "\nA hook then changed " + workspace.QuoteName(file.Name)
	change := diff.Between(file.Name, file.text.Text, now.Text).Unified
	if err != nil || len(result.Content)+len(change) > c.limits.ResultBytes*3/4 || !c.agent.Gate.MayRead(c.rules.Policy, file.Name) {
		result.Content += told + ". Read it before you edit it again."
		return nil
	}
	result.Content += told + ":\n" + change
	if seen, _ := c.agent.Log.SeenVersion(file.Name); seen != workspace.Version(file.text.Bytes()) {
		return nil
	}
	return c.agent.Log.Append(event.FileSeen{Path: file.Name, Version: workspace.Version(now.Bytes())})
}

// record runs hooks and stores their runs. If a call is named, what they change in the files joins its checkpoint.
func (a *Agent) record(ctx context.Context, run func(context.Context) []event.HookRan, callID string) (runs hookRuns, err error) {
	var span *checkpoint.Span
	if callID != "" {
		if span, err = a.Checkpoints.Begin(ctx, checkpoint.Work{Session: a.Log.ID(), CallID: callID}); err != nil {
			return nil, checkpointProblem(err)
		}
	}
	runs = run(ctx)
	return runs, cmp.Or(a.Log.Append(runs.payloads()...), (&call{agent: a}).endCheckpoint(span), ctx.Err())
}
