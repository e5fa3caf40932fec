package engine

import (
	"context"
	"slices"
	"strings"

	"transom/backend/located"
	"transom/backend/mcp"
	"transom/backend/tool"
)

// ServerList is the project's MCP servers, and what is wrong in their files.
type ServerList struct {
	Servers []mcp.ServerHealth `json:"servers"`
	Faults  []located.Fault    `json:"faults"`
}

// StartServers brings the servers in line with their files and the folder's trust, now and from now on. It waits for none.
func (e *Engine) StartServers() { e.servers.start() }

// Servers starts the servers, and says how they are doing just now.
func (e *Engine) Servers() ServerList {
	e.servers.start()
	e.servers.mu.Lock()
	defer e.servers.mu.Unlock()
	return ServerList{Servers: e.servers.manager.Statuses(), Faults: e.servers.faults()}
}

// ServerOffers returns the resources and the prompts of a server.
func (e *Engine) ServerOffers(name string) ([]mcp.Resource, []mcp.Prompt) {
	return slices.DeleteFunc(e.servers.resources(), func(r mcp.Resource) bool { return r.Server != name }),
		slices.DeleteFunc(e.servers.prompts(), func(p mcp.Prompt) bool { return p.Server != name })
}

// ServerLog returns the last lines of a server's log.
func (e *Engine) ServerLog(name string) []mcp.ServerLogLine { return e.servers.manager.Log(name) }

// RestartServer connects to a server anew, without waiting for it.
func (e *Engine) RestartServer(name string) error {
	e.servers.mu.Lock()
	e.servers.stamp = "unread" // its envFile may have changed
	e.servers.mu.Unlock()
	e.servers.start()
	return e.servers.manager.Restart(name)
}

// names lists the servers that are configured and may run. It starts none.
func (s *servers) names() (names []string) {
	for _, server := range s.configured() {
		if server.Runs() {
			names = append(names, server.Name)
		}
	}
	return names
}

// owner returns the configured server that a tool or a prompt of this name would belong to, or "".
func (s *servers) owner(name string) (owner string) {
	for _, server := range s.configured() {
		if strings.HasPrefix(name, mcp.RuleFor(server.Name)+"__") {
			if owner = server.Name; server.Runs() {
				break
			}
		}
	}
	return owner
}

// await returns once the named servers, or with none all servers, have started or failed.
func (s *servers) await(ctx context.Context, names ...string) {
	s.start()
	s.manager.Await(ctx, names...)
}

func (s *servers) ready() []tool.Tool { return s.manager.Tools() }

func (s *servers) absent(names ...string) []string { return s.manager.Absent(names...) }

func (s *servers) instructions(name string) string { return s.manager.Instructions(name) }

func (s *servers) resources() []mcp.Resource { return s.manager.Resources() }

func (s *servers) read(ctx context.Context, name, uri string) ([]mcp.Content, error) {
	return s.manager.Read(ctx, name, uri)
}

func (s *servers) prompts() []mcp.Prompt { return s.manager.Prompts() }

func (s *servers) prompt(ctx context.Context, prompt mcp.Prompt, arguments map[string]string) (tool.Result, error) {
	return s.manager.Prompt(ctx, prompt, arguments)
}
