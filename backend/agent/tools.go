package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/store"
	"transom/backend/textfile"
	"transom/backend/tool"
)

// Tools are what the model can call. Some come and go while a session runs, which never ends an epoch.
type Tools interface {
	// Fixed are those that every epoch sends.
	Fixed() []event.ToolSpec
	// Opening are those that a new epoch sends: the fixed ones, and then what else suits just now. It waits for nothing.
	Opening(permission.Policy) []event.ToolSpec
	// Find waits for the tool's server if that is starting, and returns nil if there is no such tool.
	Find(ctx context.Context, name string) *tool.Tool
	// Advice is what else there is to say of a name that was not found, after a space.
	Advice(policy permission.Policy, name string) string
	// Count adds to a tool's record.
	Count(*tool.Tool, store.ToolUse)
}

func (s *Stage) sendable(specs []event.ToolSpec) []event.ToolSpec {
	return slices.DeleteFunc(slices.Clone(specs), func(spec event.ToolSpec) bool { return slices.Contains(s.Model.Withheld, spec.Name) })
}

func (s *Stage) hasFixedTools(epoch *event.EpochStarted) bool {
	fixed := s.sendable(s.Tools.Fixed())
	return slices.EqualFunc(epoch.Tools[:min(len(fixed), len(epoch.Tools))], fixed, func(a, b event.ToolSpec) bool { return a.Name == b.Name })
}

func (a *Agent) toolNamed(ctx context.Context, name string) *tool.Tool {
	return a.Tools.Find(ctx, name)
}

func (a *Agent) noSuchTool(name string) error {
	rules, err := a.World.Rules()
	if err != nil {
		return err
	}
	var names []string
	for _, known := range a.sendable(a.Tools.Fixed()) {
		names = append(names, known.Name)
	}
	return fmt.Errorf("there is no tool named %q.%s The tools are %s", textfile.Cut(name, 200), a.Tools.Advice(rules.Policy, name), strings.Join(names, ", "))
}

// count leaves out what says nothing about the tool: a call that was denied, stopped or garbled on the way.
func (c *call) count(result event.ToolResult) {
	if c.tool == nil || c.cut || c.Fault != "" || result.Outcome == event.OutcomeDenied || result.Outcome == event.OutcomeCancelled {
		return
	}
	use := store.ToolUse{Calls: 1, Millis: result.DurationMs}
	if result.Outcome == event.OutcomeFailed {
		use.Failures = 1
	}
	if c.action.Run != nil {
		use.Runs = 1
	}
	c.agent.Tools.Count(c.tool, use)
}
