// Package mcp keeps a project's MCP servers running, and offers their tools, resources and prompts.
package mcp

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"transom/backend/located"
	"transom/backend/mcp/mcpconfig"
	"transom/backend/mcp/signin"
	"transom/backend/tool"
)

// Options are a manager's parts. Only Root is needed.
type Options struct {
	// Root is the project's folder.
	Root   string
	Tokens signin.Vault
	// Notice and Changed are called from any goroutine.
	Notice  func(text string)
	Changed func()
	// Recheck is called before each request, and may call Configure, so that none goes to a server that should have stopped.
	Recheck func()
	// RetryDelay is the first wait after a failure, which then doubles. It is a second by default.
	RetryDelay time.Duration
	// streamWait is how long a start waits for the optional stream of an HTTP server.
	streamWait time.Duration
}

// Manager runs servers. It is safe for concurrent use, and must be closed.
type Manager struct {
	options Options
	running sync.WaitGroup

	mu      sync.Mutex
	servers []*server
	closed  bool
	// changed closes, and is replaced, at each update.
	changed chan struct{}
	// tools is made of sources, and is kept for as long as they are.
	tools   []tool.Tool
	sources [][]offer
}

// NewManager returns a manager with no servers.
func NewManager(options Options) *Manager {
	options.RetryDelay = cmp.Or(options.RetryDelay, time.Second)
	return &Manager{options: options, changed: make(chan struct{})}
}

// Configure starts the servers that are new or changed, and stops those that are gone. It waits for neither.
func (m *Manager) Configure(configs []mcpconfig.Server) {
	m.update(func() {
		var kept []*server
		taken := map[string]string{}
		for _, config := range configs {
			if rule := strings.ToLower(RuleFor(config.Name)); config.Runs() && taken[rule] != "" {
				config.Fault = nameClash(config, taken[rule])
			} else if config.Runs() {
				taken[rule] = config.Name
			}
			s := m.named(config.Name)
			if s == nil || !sameButForPlace(s.config, config) {
				s = m.start(config, s)
			}
			s.line = config.Line
			kept = append(kept, s)
		}
		for _, s := range m.servers {
			if !slices.Contains(kept, s) {
				s.stop()
			}
		}
		m.servers = kept
	})
}

func nameClash(config mcpconfig.Server, other string) *located.Fault {
	return &located.Fault{File: config.File, Line: config.Line, Message: fmt.Sprintf("Its tools would be named like those of %s. Rename one of the two.", other)}
}

func sameButForPlace(a, b mcpconfig.Server) bool {
	a.Line = b.Line
	return reflect.DeepEqual(a, b)
}

// start runs a server once the one that it replaces has ended, since that may hold a port or a lock.
func (m *Manager) start(config mcpconfig.Server, replaced *server) *server {
	ctx, stop := context.WithCancel(context.Background())
	s := &server{manager: m, config: config, line: config.Line, log: new(journal), stop: stop, done: make(chan struct{}), wake: make(chan struct{}, 1)}
	if replaced != nil {
		s.log = replaced.log
		replaced.stop()
	}
	switch {
	case config.Disabled || m.closed:
		s.state = Disabled
	case config.Fault != nil:
		s.state, s.cause = Failed, strings.TrimSuffix(config.Fault.Message, ".")
	case config.Untrusted:
		s.state = Untrusted
	default:
		s.state = Starting
		s.beBusy()
	}
	runs := s.state == Starting
	if m.closed {
		return s
	}
	m.running.Go(func() {
		defer close(s.done)
		if replaced != nil {
			<-replaced.done
		}
		if runs && ctx.Err() == nil {
			s.run(ctx)
		}
	})
	return s
}

// Restart connects to a server anew. It does not wait.
func (m *Manager) Restart(name string) (err error) {
	m.update(func() {
		if s := m.named(name); s == nil {
			err = fmt.Errorf("There is no MCP server named %q.", name)
		} else {
			fresh := m.start(s.config, s)
			m.servers[slices.Index(m.servers, s)], fresh.line = fresh, s.line
		}
	})
	return err
}

// Close stops all servers, and waits for them.
func (m *Manager) Close() {
	m.mu.Lock()
	m.closed = true
	for _, s := range m.servers {
		s.stop()
	}
	m.servers = nil
	close(m.changed)
	m.changed = make(chan struct{})
	m.mu.Unlock()
	m.running.Wait()
}

func (m *Manager) named(name string) *server {
	if found := slices.IndexFunc(m.servers, func(s *server) bool { return s.config.Name == name }); found >= 0 {
		return m.servers[found]
	}
	return nil
}

func (m *Manager) update(change func()) {
	m.mu.Lock()
	change()
	close(m.changed)
	m.changed = make(chan struct{})
	closed := m.closed
	m.mu.Unlock()
	if m.options.Changed != nil && !closed {
		m.options.Changed()
	}
}

func (m *Manager) notice(format string, args ...any) {
	if m.options.Notice != nil {
		m.options.Notice(fmt.Sprintf(format, args...))
	}
}
