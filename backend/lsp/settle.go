package lsp

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// The protocol has no word for "that was all", so a server without a marker is done once it has gone quiet.
const (
	silenceAfterStart  = 20 * time.Second
	silenceAfterOpen   = 4 * time.Second
	silenceAfterChange = 1500 * time.Millisecond
	silenceAfterNews   = 400 * time.Millisecond
)

// await notes that a file's diagnostics are due. A server that has yet to send any is given time to load,
// since a project's old errors would seem new if they came late.
func (c *connection) await(abs string, silence time.Duration) {
	times := []time.Time{time.Now().Add(silence), c.awaited[abs]}
	if !c.hasPublished {
		times = append(times, c.began.Add(silenceAfterStart))
	}
	c.awaited[abs] = slices.MaxFunc(times, time.Time.Compare)
}

func (c *connection) isMarker(title string) bool {
	return c.spec.marker != "" && strings.HasPrefix(title, c.spec.marker)
}

func (m *Manager) progressed(c *connection, token string, value gjson.Result) {
	title := c.work[token]
	switch value.Get("kind").Str {
	case "begin":
		title = value.Get("title").Str
		c.work[token], c.brackets = title, c.brackets || c.isMarker(title)
	case "end":
		delete(c.work, token)
		c.lastHeard = time.Now()
	default:
		return
	}
	if m.stir(); !c.isMarker(title) {
		m.listen()
	}
}

// doneAt returns when the server's diagnostics count as complete if nothing more is heard, unless it is at work on them.
func (c *connection) doneAt() (at time.Time, working bool) {
	for _, title := range c.work {
		if c.isMarker(title) || !c.brackets && !strings.Contains(strings.ToLower(title), "index") {
			return at, true
		}
	}
	if c.brackets {
		return at, false
	}
	times := []time.Time{c.lastHeard.Add(silenceAfterNews)}
	for _, due := range c.awaited {
		times = append(times, due)
	}
	return slices.MaxFunc(times, time.Time.Compare), false
}

// ready waits for a server that is starting.
func (m *Manager) ready(ctx context.Context, s *server) (*connection, error) {
	for {
		m.mu.Lock()
		c, stirred, err := s.connection, m.stirred, error(nil)
		if c == nil && (s.state != ServerStarting || !slices.Contains(m.allServers(), s)) {
			err = s.unavailable()
		}
		m.mu.Unlock()
		if c != nil || err != nil {
			return c, err
		}
		select {
		case <-stirred:
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-m.ctx.Done():
			return nil, m.ctx.Err()
		}
	}
}

// settle waits until a server has reported on all that it was sent. It returns nil if that did not happen.
func (m *Manager) settle(ctx context.Context, s *server) *connection {
	c, err := m.ready(ctx, s)
	if err != nil {
		return nil
	}
	// A server must refuse a request like this, and by then it has read what came before.
	if c.spec.marker != "" {
		if _, err := c.call(ctx, "$/transom/ping", object{}); err != nil && !isRefusal(err) {
			return nil
		}
	}
	for {
		m.mu.Lock()
		at, working := c.doneAt()
		stirred := m.stirred
		m.mu.Unlock()
		var quiet <-chan time.Time
		if !working {
			if time.Now().After(at) {
				return c
			}
			quiet = time.After(time.Until(at))
		}
		select {
		case <-stirred:
		case <-quiet:
		case <-c.rpc.DisconnectNotify():
			return nil
		case <-ctx.Done():
			return nil
		}
	}
}

// settleWithin returns the servers that settled in time. One that did not is passed over until it has caught up.
func (m *Manager) settleWithin(ctx context.Context, patience time.Duration, servers []*server) map[*server]*connection {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	settled := map[*server]*connection{}
	for _, s := range servers {
		if c := m.settle(limited, s); c != nil {
			settled[s] = c
		} else if limited.Err() != nil && ctx.Err() == nil {
			m.leaveBehind(s)
		}
	}
	return settled
}

func (m *Manager) leaveBehind(s *server) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if s.behind || m.ctx.Err() != nil {
		return
	}
	s.behind = true
	m.running.Go(func() {
		m.settle(m.ctx, s)
		m.update(func() { s.behind = false })
	})
}
