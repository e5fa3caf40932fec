package toolsearch

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"

	"transom/backend/event"
	"transom/backend/tool"
)

const callToolName = "call_tool"

//go:embed call_tool.md
var callDescription string

type callArgs struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments,omitempty" jsonschema:"A JSON object"`
}

// callTool is itself reached only by a call that Unwrap could not read.
func callTool() tool.Tool {
	t := tool.Define[callArgs](callToolName, callDescription, nil)
	t.Prepare = func(context.Context, tool.Session, string) (tool.Action, error) {
		return tool.Action{}, errors.New(`nothing was done. Give just the tool's name and its arguments, as in {"name": "git_status", "arguments": "{}"}`)
	}
	return t
}

// Unwrap returns the call inside one to call_tool, so that rules and the timeline see the real tool. Any other call stays as it is.
func Unwrap(call event.ToolCall) event.ToolCall {
	var fields map[string]json.RawMessage
	if call.Name != callToolName || json.Unmarshal([]byte(call.Arguments), &fields) != nil {
		return call
	}
	inner := event.ToolCall{ID: call.ID}
	for name, value := range fields {
		switch name {
		case "name":
			_ = json.Unmarshal(value, &inner.Name) // what is no text leaves it empty
		case "arguments":
			if json.Unmarshal(value, &inner.Arguments) != nil {
				inner.Arguments = string(value)
			}
		default:
			return call
		}
	}
	if inner.Name == "" {
		return call
	}
	return inner
}
