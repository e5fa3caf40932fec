package mcp

import (
	"slices"

	"transom/backend/tool"
)

func gather[Item any](m *Manager, of func(*server) []Item) []Item {
	m.mu.Lock()
	defer m.mu.Unlock()
	all := []Item{}
	for _, s := range m.servers {
		all = append(all, of(s)...)
	}
	return all
}

// Tools returns the tools that are known now. The slice is never written to, and stays the same until they change.
func (m *Manager) Tools() []tool.Tool {
	m.mu.Lock()
	defer m.mu.Unlock()
	var sources [][]offer
	for _, s := range m.servers {
		if len(s.catalog.tools) > 0 {
			sources = append(sources, s.catalog.tools)
		}
	}
	if !slices.EqualFunc(sources, m.sources, func(a, b []offer) bool { return &a[0] == &b[0] }) {
		m.sources, m.tools = sources, nil
		for _, each := range slices.Concat(sources...) {
			m.tools = append(m.tools, each.tool)
		}
	}
	return slices.Clip(m.tools)
}

// Absent says in a line for each why the named servers, or with none all servers, can't be called just now.
func (m *Manager) Absent(names ...string) []string {
	return gather(m, func(s *server) []string {
		if s.state == Ready || !slices.Contains(names, s.config.Name) && (len(names) > 0 || s.state == Disabled) {
			return nil
		}
		return []string{s.config.Name + " " + s.absence() + "."}
	})
}

// Instructions returns what a server says about the use of its tools.
func (m *Manager) Instructions(name string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if s := m.named(name); s != nil {
		return s.catalog.instructions
	}
	return ""
}

// Log returns the last lines of a server's log.
func (m *Manager) Log(name string) []ServerLogLine {
	return gather(m, func(s *server) []ServerLogLine {
		if s.config.Name != name {
			return nil
		}
		return s.log.all()
	})
}

// Statuses says how each server is doing.
func (m *Manager) Statuses() []ServerHealth {
	return gather(m, func(s *server) []ServerHealth {
		status := ServerHealth{
			Name: s.config.Name, Scope: string(s.config.Scope), File: s.config.File, Line: s.line,
			Transport: string(s.config.Transport), Target: s.config.Target, Rule: RuleFor(s.config.Name),
			SignedIn: s.signIn() != "", State: s.state, Error: sentence(s.cause), RetryAt: s.retryAt,
			Software: s.catalog.software, Tools: []ServerTool{}, Resources: len(s.catalog.resources), Prompts: len(s.catalog.prompts),
		}
		if s.connection != nil {
			status.Transport = string(s.connection.transport)
		}
		for _, each := range s.catalog.tools {
			if !each.added {
				status.Tools = append(status.Tools, each.info)
			}
		}
		return []ServerHealth{status}
	})
}
