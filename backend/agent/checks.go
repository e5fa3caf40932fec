package agent

import (
	"context"
	"crypto/rand"
	"encoding/json"

	"transom/backend/event"
)

// checkSeconds is the longest that the shell tool waits.
const checkSeconds = 1800

// Check runs commands one by one, the way of any shell call: the gate, hooks, the sandbox and a checkpoint. It needs no model.
func (a *Agent) Check(ctx context.Context, commands []string) ([]event.Check, error) {
	if len(commands) == 0 {
		return nil, nil
	}
	calls := make([]event.ToolCall, len(commands))
	for i, command := range commands {
		arguments, err := json.Marshal(map[string]any{"command": command, "timeout": checkSeconds})
		if err != nil {
			return nil, err
		}
		calls[i] = event.ToolCall{ID: "check_" + rand.Text(), Name: "shell", Arguments: string(arguments)}
	}
	if err := a.Log.Append(event.ChecksStarted{Calls: calls}); err != nil {
		return nil, err
	}
	ran, err := a.runCalls(ctx, event.AssistantMessage{Calls: calls})
	checks := make([]event.Check, len(ran))
	for i, c := range ran {
		checks[i] = event.Check{Command: commands[i], Outcome: c.result.Outcome, Output: c.result.Content, DurationMs: c.result.DurationMs}
	}
	return checks, err
}
