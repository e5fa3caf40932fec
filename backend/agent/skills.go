package agent

import (
	"context"
	"crypto/rand"
	"encoding/json"

	"transom/backend/event"
)

// runSkillCommands takes the !`command` lines of skills the way of any shell call: the gate, hooks, the sandbox and a checkpoint.
func (a *Agent) runSkillCommands(ctx context.Context) error {
	var calls []event.ToolCall
	for _, command := range a.Log.State().DueCommands {
		arguments, err := json.Marshal(map[string]string{"command": command})
		if err != nil {
			return err
		}
		calls = append(calls, event.ToolCall{ID: "skill_" + rand.Text(), Name: "shell", Arguments: string(arguments)})
	}
	if len(calls) == 0 {
		return nil
	}
	if err := a.Log.Append(event.SkillCommandsStarted{Calls: calls}); err != nil {
		return err
	}
	_, err := a.runCalls(ctx, event.AssistantMessage{Calls: calls})
	return err
}
