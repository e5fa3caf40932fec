package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/tool"
)

func (a *Agent) toolNamed(_ context.Context, name string) *tool.Tool {
	if found := slices.IndexFunc(a.Tools, func(t tool.Tool) bool { return t.Spec.Name == name }); found >= 0 {
		return &a.Tools[found]
	}
	return nil
}

func (a *Agent) noSuchTool(name string) error {
	var names []string
	for _, known := range a.sentTools() {
		names = append(names, known.Name)
	}
	return fmt.Errorf("there is no tool named %q. The tools are %s", name, strings.Join(names, ", "))
}

func (c *call) count(event.ToolResult) {}
