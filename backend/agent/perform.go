package agent

import (
	"context"

	"transom/backend/event"
	"transom/backend/tool"
)

// Perform takes a call of Transom's own through hooks, the gate and a checkpoint. The caller has announced it in the log.
func (a *Agent) Perform(ctx context.Context, written event.ToolCall, performer *tool.Tool) (event.ToolResult, error) {
	c := &call{ToolCall: written, agent: a, tool: performer, limits: tool.Limits{ResultBytes: a.budget().ResultBytes(1), SpillDir: a.SpillDir}}
	admitted, err := c.admit(ctx)
	if admitted && err == nil {
		err = c.run(ctx)
	}
	return c.result, err
}
