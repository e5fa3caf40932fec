package lsp

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"transom/backend/sandbox"
	"transom/backend/shell"
)

const (
	maxCrashes = 4
	// steadyAfter is how long a server must run for its earlier crashes to be forgotten.
	steadyAfter = 3 * time.Minute
)

// ServerState is where a server stands.
type ServerState string

// The states of a server.
const (
	ServerMissing    ServerState = "missing"
	ServerUntrusted  ServerState = "untrusted"
	ServerStarting   ServerState = "starting"
	ServerRunning    ServerState = "running"
	ServerRestarting ServerState = "restarting"
	ServerFailed     ServerState = "failed"
)

// plan is all that a server is started from. When it changes, the server is replaced.
type plan struct {
	spec    Spec
	first   ServerState
	sandbox *sandbox.Policy
}

// server is a language server that some file has called for, running or not. Its fields are under Manager.mu.
type server struct {
	plan
	stop  context.CancelFunc
	state ServerState
	// detail is what it last said as it ended.
	detail  string
	crashes int
	// connection is set while it runs.
	connection *connection
	// behind is set from when an edit gave up waiting for it until it has caught up.
	behind bool
}

func (m *Manager) start(wanted plan) *server {
	ctx, stop := context.WithCancel(m.ctx)
	s := &server{plan: wanted, stop: stop, state: wanted.first}
	if s.state == ServerStarting {
		m.running.Go(func() { m.supervise(ctx, s) })
	}
	return s
}

// supervise restarts a server that crashes, each time after twice as long. One that can't even start is left alone.
func (m *Manager) supervise(ctx context.Context, s *server) {
	for inARow := 1; ; inARow++ {
		began := time.Now()
		started, detail := m.serve(ctx, s)
		if ctx.Err() != nil {
			return
		}
		if time.Since(began) > steadyAfter {
			inARow = 1
		}
		again := started && inARow <= maxCrashes
		m.update(func() {
			s.state, s.detail = ServerFailed, detail
			if s.crashes++; again {
				s.state = ServerRestarting
			}
		})
		if !again {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(cmp.Or(m.options.RestartDelay, time.Second) << (inARow - 1)):
			m.update(func() { s.state = ServerStarting })
		}
	}
}

// serve runs the server's process once, and returns when nothing is left of it.
func (m *Manager) serve(ctx context.Context, s *server) (started bool, detail string) {
	root := m.options.Workspace.Root()
	life, kill := context.WithCancel(context.Background())
	defer kill()
	var said complaints
	process, err := shell.StartPiped(life, shell.Command{Line: s.spec.Command, Dir: root, Sandbox: s.sandbox}, &said)
	if err != nil {
		return false, err.Error()
	}
	stream := newPipes(process)
	m.running.Go(stream.deliver)
	c := m.connect(s.spec, stream)
	m.running.Go(func() {
		<-process.Done
		_ = c.rpc.Close() // a daemon that it started may hold the pipe open
	})

	if err = c.initialize(ctx, root); err == nil {
		m.update(func() {
			s.state, s.detail, s.connection = ServerRunning, "", c
			m.sendAll()
		})
		select {
		case <-c.rpc.DisconnectNotify():
		case <-ctx.Done():
			c.farewell()
		}
	}
	kill()
	<-process.Done
	<-c.rpc.DisconnectNotify()
	m.update(func() {
		s.connection = nil
		m.forgetProblems(func(_ string, from *connection) bool { return from == c })
	})
	if isRefusal(err) {
		return false, err.Error()
	}
	return err == nil, said.gist()
}

// unavailable says why a server that neither runs nor is starting can't answer.
func (s *server) unavailable() error {
	switch name := s.spec.Name(); s.state {
	case ServerMissing:
		return fmt.Errorf("%s is not installed, or not on the PATH.", name)
	case ServerUntrusted:
		return fmt.Errorf("%s runs only in a trusted folder, since it may run the project's code.", name)
	case ServerFailed:
		return fmt.Errorf("%s has stopped. Restart it from the status bar.", name)
	default:
		return fmt.Errorf("%s stopped before it answered. Try again once it has restarted.", name)
	}
}
