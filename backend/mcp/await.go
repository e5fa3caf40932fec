package mcp

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// Await returns once the named servers, or with none all servers, have started or failed, or have had their time.
// A named server that is waiting for its next attempt makes it now. Unnamed, it is not waited for.
func (m *Manager) Await(ctx context.Context, names ...string) {
	for woken := map[*server]bool{}; ctx.Err() == nil; {
		var wait time.Duration
		m.mu.Lock()
		for _, s := range m.servers {
			named := slices.Contains(names, s.config.Name)
			if named && !woken[s] && s.isDown() {
				s.beBusy()
				nudge(s.wake)
			}
			woken[s] = true
			if named || len(names) == 0 && (s.state == Starting || s.state == Ready) {
				wait = max(wait, s.remaining())
			}
		}
		changed := m.changed
		m.mu.Unlock()
		if wait <= 0 {
			return
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-time.After(wait):
		}
	}
}

// isDown reports whether the server is between two attempts.
func (s *server) isDown() bool {
	return s.busyUntil.IsZero() && (s.state == Reconnecting || s.state == NeedsSignIn)
}

func (s *server) remaining() time.Duration {
	if s.busyUntil.IsZero() {
		return 0
	}
	return time.Until(s.busyUntil)
}

// reach returns a server's connection, and waits for one that is on its way.
func (m *Manager) reach(ctx context.Context, name string) (*server, *connection, error) {
	if m.options.Recheck != nil {
		m.options.Recheck()
	}
	for awaited := false; ctx.Err() == nil; {
		m.mu.Lock()
		s, changed := m.named(name), m.changed
		if s == nil {
			m.mu.Unlock()
			return nil, nil, fmt.Errorf("there is no MCP server named %q", name)
		}
		c, absence := s.connection, s.absence()
		m.mu.Unlock()
		switch {
		case c != nil && c.life.Err() == nil:
			return s, c, nil
		case c != nil: // lost this moment
			select {
			case <-changed:
			case <-ctx.Done():
			}
		case awaited:
			return nil, nil, fmt.Errorf("the MCP server %s %s", name, absence)
		default:
			m.Await(ctx, name)
			awaited = true
		}
	}
	return nil, nil, ctx.Err()
}

// NoticeSignIns has each server try again that the user has signed in to meanwhile, perhaps in another process.
func (m *Manager) NoticeSignIns() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, s := range m.servers {
		if s.state == NeedsSignIn && s.signIn() != s.tried {
			nudge(s.wake)
		}
	}
}
