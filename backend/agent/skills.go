package agent

import (
	"context"

	"transom/backend/event"
)

// runSkillCommands takes the !`command` lines of skills the way of any shell call: the gate, hooks, the sandbox and a checkpoint.
func (a *Agent) runSkillCommands(ctx context.Context) error {
	calls, err := shellCalls("skill_", a.Log.State().DueCommands, 0)
	if err != nil || len(calls) == 0 {
		return err
	}
	if err := a.Log.Append(event.SkillCommandsStarted{Calls: calls}); err != nil {
		return err
	}
	_, err = a.runCalls(ctx, event.AssistantMessage{Calls: calls})
	return err
}
