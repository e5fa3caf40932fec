package engine

import (
	"context"

	"transom/backend/located"
	"transom/backend/mcp"
	"transom/backend/tool"
)

// servers are the project's MCP servers.
type servers struct{ engine *Engine }

func newServers(e *Engine) *servers { return &servers{engine: e} }

// ServerList is the project's MCP servers, and what is wrong in their files.
type ServerList struct {
	Servers []mcp.ServerStatus `json:"servers"`
	Faults  []located.Fault    `json:"faults"`
}

// StartServers brings the servers in line with their files and the folder's trust, now and from now on. It waits for none.
func (e *Engine) StartServers() {}

// Servers starts the servers, and says how they are doing just now.
func (e *Engine) Servers() ServerList { return ServerList{} }

// ServerLog returns the last lines of a server's log.
func (e *Engine) ServerLog(_ string) []mcp.ServerLogLine { return nil }

// RestartServer connects to a server anew, without waiting for it.
func (e *Engine) RestartServer(_ string) error { return nil }

func (s *servers) names() []string { return nil }

func (s *servers) ready() []tool.Tool { return nil }

func (s *servers) await(_ context.Context, _ ...string) {}

func (s *servers) absent(_ ...string) []string { return nil }

func (s *servers) instructions(_ string) string { return "" }

func (s *servers) owner(_ string) string { return "" }

func (s *servers) resources() []mcp.Resource { return nil }

func (s *servers) read(_ context.Context, _, _ string) ([]mcp.Content, error) { return nil, nil }

func (s *servers) prompts() []mcp.Prompt { return nil }

func (s *servers) prompt(_ context.Context, _ mcp.Prompt, _ map[string]string) (tool.Result, error) {
	return tool.Result{}, nil
}

func (s *servers) close() {}
