package engine

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"transom/backend/located"
	"transom/backend/mcp"
	"transom/backend/mcp/mcpconfig"
	"transom/backend/shell"
)

// followEvery is how soon a change of the servers' files, or of trust, is noticed without a call or a run.
const followEvery = 2 * time.Second

// servers are the project's MCP servers, kept in line with their files and the folder's trust.
type servers struct {
	engine    *Engine
	manager   *mcp.Manager
	life      context.Context
	end       context.CancelFunc
	following sync.WaitGroup

	mu     sync.Mutex
	config mcpconfig.Config
	stamp  string
	// trusted is what config was loaded with, if that needed to know.
	trusted *bool
	// unapplied is set while the manager has not seen config.
	loaded, unapplied, follows bool
	// provisional is set while the login shell may yet give a variable that is missing.
	provisional bool
	noticed     []located.Fault
}

func newServers(e *Engine) *servers {
	s := &servers{engine: e}
	s.life, s.end = context.WithCancel(context.Background())
	s.manager = mcp.NewManager(mcp.Options{
		Root: e.options.Workspace.Root(), Tokens: e.options.Config.Tokens(), RetryDelay: e.options.Backoff.Base,
		Notice: e.options.Notice, Changed: e.options.ExtensionsChanged, Recheck: s.start,
	})
	return s
}

// load reads the files again if they or trust have changed.
func (s *servers) load() {
	places := s.engine.serverPlaces()
	stamp, trusts := places.Stamp(), places.Trusted
	if s.provisional = stamp != "" && shell.LoginPending(); s.provisional {
		stamp += "provisional"
	}
	if s.loaded = true; stamp == s.stamp && (s.trusted == nil || *s.trusted == trusts()) {
		return
	}
	s.trusted = nil
	places.Trusted = sync.OnceValue(func() bool {
		s.trusted = new(trusts())
		return *s.trusted
	})
	s.config, s.stamp, s.unapplied = mcpconfig.Load(places), stamp, true
	for i, server := range s.config.Servers {
		s.config.Servers[i] = mcp.ClearOfUntrusted(server, places)
	}
}

func (s *servers) start() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life.Err() != nil {
		return
	}
	s.load()
	s.manager.NoticeSignIns()
	if !s.unapplied {
		return
	}
	s.unapplied = false
	s.manager.Configure(s.config.Servers)
	if !s.follows {
		s.follows = true
		s.following.Go(s.follow)
	}
	if s.provisional {
		return
	}
	faults := s.faults()
	for _, fault := range faults {
		if !slices.ContainsFunc(s.noticed, func(old located.Fault) bool { return old.File == fault.File && old.Message == fault.Message }) {
			s.engine.options.Notice(fault.Error())
		}
	}
	s.noticed = faults
}

// follow looks only at stamps, since judging trust runs git. A call or a run notices a lapse that they don't show.
func (s *servers) follow() {
	options, seen := s.engine.options, ""
	for ticks := time.Tick(followEvery); ; {
		select {
		case <-s.life.Done():
			return
		case <-ticks:
		}
		if now := fmt.Sprint(s.engine.serverPlaces().Stamp(), options.Config.TrustStamp(options.Workspace.Root()), shell.LoginPending()); now != seen {
			seen = now
			s.start()
		}
		s.manager.NoticeSignIns()
	}
}

func (s *servers) faults() []located.Fault {
	faults := []located.Fault{}
	for _, fault := range s.config.Faults {
		faults = append(faults, *fault)
	}
	return faults
}

// configured returns the entries as they were last read, and starts nothing.
func (s *servers) configured() []mcpconfig.Server {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.loaded {
		s.load()
	}
	return s.config.Servers
}

func (s *servers) close() {
	s.mu.Lock()
	s.end()
	s.mu.Unlock()
	s.following.Wait()
	s.manager.Close()
}
