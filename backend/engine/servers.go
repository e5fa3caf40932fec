package engine

import (
	"context"

	"transom/backend/tool"
)

// servers are the project's MCP servers.
type servers struct{ engine *Engine }

func newServers(e *Engine) *servers { return &servers{engine: e} }

// names lists the servers that are configured and may run. It waits for none.
func (s *servers) names() []string { return nil }

// ready returns the tools that are known now. The slice is never written to, and stays the same until they change.
func (s *servers) ready() []tool.Tool { return nil }

// await returns once the named servers, or with none all servers, have started or failed.
func (s *servers) await(_ context.Context, _ ...string) {}

// absent says in a line for each why a server has no tools just now.
func (s *servers) absent() []string { return nil }

func (s *servers) close() {}
