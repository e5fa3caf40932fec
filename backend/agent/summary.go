package agent

import "encoding/json"

// summary names a call that gave no summary of its own, even one that failed before it could declare its intent.
func (c *call) summary() string {
	if c.action.Intent.Summary != "" {
		return c.action.Intent.Summary
	}
	var arguments struct{ Path string }
	if json.Unmarshal([]byte(c.Arguments), &arguments) == nil && arguments.Path != "" {
		return "Call to " + c.Name + " on " + arguments.Path
	}
	return "Call to " + c.Name
}
