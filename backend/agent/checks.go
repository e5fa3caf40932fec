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
	calls, err := shellCalls("check_", commands, checkSeconds)
	if err != nil {
		return nil, err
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

// shellCalls writes the calls for commands that no reply has asked for. With 0 seconds they get the usual time.
func shellCalls(idPrefix string, commands []string, seconds int) (calls []event.ToolCall, err error) {
	for _, command := range commands {
		arguments, err := json.Marshal(struct {
			Command string `json:"command"`
			Timeout int    `json:"timeout,omitempty"`
		}{command, seconds})
		if err != nil {
			return nil, err
		}
		calls = append(calls, event.ToolCall{ID: idPrefix + rand.Text(), Name: "shell", Arguments: string(arguments)})
	}
	return calls, nil
}
