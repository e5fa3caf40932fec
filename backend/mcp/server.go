package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"transom/backend/mcp/mcpconfig"
	"transom/backend/mcp/signin"
)

const (
	// startTimeout leaves time for npx or docker to fetch the server, and patience is how long anything waits for that.
	startTimeout = 2 * time.Minute
	patience     = 30 * time.Second
	callTimeout  = 10 * time.Minute

	// A program is given up after maxRestarts failures in a row. A connection that lasts for steady ends the row.
	maxRestarts   = 8
	steady        = time.Minute
	maxRetryDelay = time.Minute
	// noticedLosses keeps a server that comes and goes from filling the screen.
	noticedLosses = 3
	// relistPause spares a server that reports change after change.
	relistPause   = 100 * time.Millisecond
	maxCauseBytes = 400
)

// server keeps one entry connected. A changed entry is a new server.
type server struct {
	manager *Manager
	config  mcpconfig.Server
	log     *journal
	stop    context.CancelFunc
	done    chan struct{}
	// wake cuts the wait for the next attempt short.
	wake chan struct{}
	// losses counts the connections in a row that did not last.
	losses int

	// The manager's lock guards the rest.
	line       int
	state      ServerPhase
	cause      string
	retryAt    *time.Time
	connection *connection
	catalog    catalog
	// tried is the version of the sign-in with which the last attempt ended.
	tried string
	// busyUntil is when patience ends with a server that is starting or reading its lists. It is zero for any other.
	busyUntil time.Time
}

func (s *server) timeout() time.Duration { return cmp.Or(s.config.Timeout, callTimeout) }

// signIn changes with the server's tokens, and is empty if there are none.
func (s *server) signIn() string {
	if tokens := s.manager.options.Tokens; tokens != nil && s.config.URL != "" {
		return tokens.Version(s.config.URL)
	}
	return ""
}

func (s *server) beBusy() { s.busyUntil = time.Now().Add(patience) }

// run connects again and again, until ctx ends or the server is given up.
func (s *server) run(ctx context.Context) {
	everReady, failures := false, 0
	for {
		lasted, err := s.serve(ctx)
		if ctx.Err() != nil {
			return
		}
		if lasted >= steady || lasted > 0 && !everReady {
			everReady, failures, s.losses = true, 0, 0
		}
		failures++
		state, delay := s.outlook(err, everReady, failures), min(s.manager.options.RetryDelay<<min(failures-1, 16), maxRetryDelay)
		s.fail(state, err, lasted > 0, failures, delay)
		var retry <-chan time.Time
		switch state {
		case Failed:
			return
		case Reconnecting:
			retry = time.After(delay)
		}
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		case <-retry:
		}
	}
}

func (s *server) outlook(err error, everReady bool, failures int) ServerPhase {
	switch {
	case errors.Is(err, signin.ErrNeeded):
		return NeedsSignIn
	case s.config.Transport == mcpconfig.Stdio && failures > maxRestarts:
		return Failed
	case everReady || errors.As(err, new(unreachable)):
		return Reconnecting
	}
	return Failed
}

// fail tells the user of a loss, and of the first and the last failure in a row.
func (s *server) fail(state ServerPhase, err error, wasReady bool, failures int, delay time.Duration) {
	cause := strings.TrimSuffix(oneLine(err.Error(), maxCauseBytes), ".")
	s.log.note("%s", sentence(cause))
	switch name := s.config.Name; {
	case state == NeedsSignIn && (failures == 1 || wasReady):
		s.manager.notice("The MCP server %s needs you to sign in.", name)
	case state == Failed && failures > 1:
		s.manager.notice("The MCP server %s keeps failing, and stays off until you restart it: %s.", name, cause)
	case wasReady:
		if s.losses++; s.losses <= noticedLosses {
			s.manager.notice("The MCP server %s was lost: %s. Transom is reconnecting.", name, cause)
		}
	case failures == 1:
		s.manager.notice("The MCP server %s did not start: %s.", name, cause)
	}
	s.manager.update(func() {
		s.state, s.cause, s.connection, s.busyUntil = state, cause, nil, time.Time{}
		s.tried = s.signIn()
		select {
		case <-s.wake: // this attempt has answered it
		default:
		}
		// While it reconnects its tools stay, and a call to one brings the next attempt forward.
		if state == Reconnecting {
			s.retryAt = new(time.Now().Add(delay))
		} else {
			s.catalog = catalog{}
		}
	})
}

// serve connects once, and returns when nothing is left of the connection, with how long it was ready.
func (s *server) serve(ctx context.Context) (time.Duration, error) {
	s.manager.update(func() { s.retryAt = nil; s.beBusy() })
	if s.config.Transport == mcpconfig.Stdio {
		s.log.note("Starting in %s.", s.config.Dir)
	}
	starting, cancel := context.WithTimeoutCause(ctx, startTimeout, overdue(startTimeout))
	defer cancel()
	c, err := s.connect(starting)
	if err != nil {
		return 0, err
	}
	defer c.close()
	offered, err := s.read(starting, c, catalog{}, allLists)
	if err != nil {
		return 0, cmp.Or(context.Cause(c.life), err)
	}
	s.log.note("Connected over %s.", c.transport)
	if s.losses > 0 && s.losses < noticedLosses {
		s.manager.notice("The MCP server %s is back.", s.config.Name)
	}
	ready := time.Now()
	for {
		s.manager.update(func() { s.state, s.cause, s.connection, s.catalog, s.busyUntil = Ready, "", c, offered, time.Time{} })
		select {
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-c.life.Done():
			return max(time.Since(ready), 1), context.Cause(c.life)
		case <-c.news:
		}
		s.manager.update(s.beBusy)
		pause(ctx, relistPause)
		if fresh, err := s.read(ctx, c, offered, c.outdated.Swap(0)); err == nil {
			offered = fresh
		}
	}
}

// absence says why the server can't be called.
func (s *server) absence() string {
	switch s.state {
	case Starting:
		return "is still starting"
	case Reconnecting:
		return fmt.Sprintf("is not connected (%s), and Transom keeps trying", s.cause)
	case NeedsSignIn:
		return "needs the user to sign in"
	case Untrusted:
		return "belongs to this project, and runs only once the user trusts the folder"
	case Disabled:
		return "is switched off"
	case Failed:
		return fmt.Sprintf("is not running (%s)", s.cause)
	}
	return ""
}

func sentence(cause string) string {
	if strings.HasPrefix(cause, "it") || strings.HasPrefix(cause, "the ") {
		cause = strings.ToUpper(cause[:1]) + cause[1:]
	}
	if cause == "" {
		return ""
	}
	return cause + "."
}
