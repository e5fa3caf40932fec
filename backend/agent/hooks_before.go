package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/hook"
	"transom/backend/permission"
	"transom/backend/textfile"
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

// guardsPass reports whether the hooks let a file be read for an archive, where nobody can be asked and nothing can be changed.
func (a *Agent) guardsPass(ctx context.Context, arguments string, intent event.Intent) bool {
	run, err := a.due(hook.Occasion{Event: hook.PreToolUse, Call: &hook.Call{ToolCall: event.ToolCall{Name: intent.Tool, Arguments: arguments}, Intent: intent}})
	if run == nil {
		return err == nil
	}
	runs, passed := hookRuns(run(ctx)), true
	for i, ran := range runs {
		runs[i].Context = ""
		passed = passed && ran.Outcome == event.HookAnswered && ran.Arguments == "" && (ran.Decision == "" || ran.Decision == event.HookAllowed)
	}
	return a.Log.Append(runs.payloads()...) == nil && passed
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
