// Package lsp runs a project's language servers, and shares each between the editor and the agent.
package lsp

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"transom/backend/sandbox"
	"transom/backend/workspace"
)

// Settings say which servers may run, and how.
type Settings struct {
	// Specs are in order of preference. With none, no server runs.
	Specs []Spec
	// Trusted and Sandbox are asked only about a server that is installed.
	Trusted func() bool
	Sandbox func() *sandbox.Policy
}

// Options are a manager's parts.
type Options struct {
	Workspace *workspace.Workspace
	Settings  func() Settings
	// RestartDelay comes before the first restart after a crash. Zero means a second.
	RestartDelay time.Duration
}

// Manager starts a server when a file first calls for it. It is safe for concurrent use, and must be closed.
type Manager struct {
	options Options
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
	// planning lets one reconcile run at a time.
	planning sync.Mutex

	mu sync.Mutex
	// servers has an entry for each kind of file that was asked about, nil if no server is for it.
	servers   map[string]*server
	documents map[string]*document
	problems  map[string]fileProblems
	// offered has the files outside the project to which a server has pointed.
	offered map[string]bool
	// clock orders all that happens to documents and problems.
	clock int
	// stirred is closed and replaced whenever something happens that may be waited for.
	stirred chan struct{}
	listen  func()
}

// NewManager starts nothing.
func NewManager(options Options) *Manager {
	m := &Manager{
		options: options, servers: map[string]*server{}, documents: map[string]*document{}, problems: map[string]fileProblems{},
		offered: map[string]bool{}, stirred: make(chan struct{}), listen: func() {},
	}
	m.ctx, m.cancel = context.WithCancel(context.Background())
	return m
}

// Close ends every server, and waits for that.
func (m *Manager) Close() {
	m.mu.Lock()
	m.cancel()
	m.mu.Unlock()
	m.running.Wait()
}

// Listen has changed called whenever Report has something new. It must not call the manager.
func (m *Manager) Listen(changed func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.listen = changed
}

// Reconfigure applies the settings, the folder's trust and the PATH as they are now.
func (m *Manager) Reconfigure() { m.reconcile(nil, false) }

// Restart replaces every server with a new one.
func (m *Manager) Restart() { m.reconcile(nil, true) }

// Prepare starts the server for a file that is likely to be edited, without waiting.
func (m *Manager) Prepare(path string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, known := m.servers[kindOf(path)]; !known && m.ctx.Err() == nil {
		m.running.Go(func() { m.need(path) })
	}
}

// need sees to it that each file has its entry in servers.
func (m *Manager) need(paths ...string) {
	m.mu.Lock()
	unknown := slices.ContainsFunc(paths, func(path string) bool { _, known := m.servers[kindOf(path)]; return !known })
	m.mu.Unlock()
	if unknown {
		m.reconcile(paths, false)
	}
}

func (m *Manager) reconcile(paths []string, anew bool) {
	m.planning.Lock()
	defer m.planning.Unlock()
	m.mu.Lock()
	kinds := slices.Collect(maps.Keys(m.servers))
	m.mu.Unlock()
	for _, path := range paths {
		kinds = append(kinds, kindOf(path))
	}
	if len(kinds) == 0 {
		return
	}
	settings, plans := m.options.Settings(), map[string]plan{}
	for _, kind := range kinds {
		plans[kind] = m.planFor(kind, settings)
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ctx.Err() != nil {
		return
	}
	before := m.allServers()
	var usable []*server
	if !anew {
		usable = slices.Clone(before)
	}
	for kind, wanted := range plans {
		if m.servers[kind] = nil; wanted.first == "" {
			continue
		}
		at := slices.IndexFunc(usable, func(s *server) bool { return reflect.DeepEqual(s.plan, wanted) })
		if at < 0 {
			at, usable = len(usable), append(usable, m.start(wanted))
		}
		m.servers[kind] = usable[at]
	}
	after := m.allServers()
	for _, s := range before {
		if !slices.Contains(after, s) {
			s.stop()
		}
	}
	m.sendAll()
	m.announce()
}

// planFor returns the zero plan if no server is for a kind of file.
func (m *Manager) planFor(kind string, settings Settings) (missing plan) {
	for _, spec := range settings.Specs {
		switch {
		case !slices.Contains(spec.Kinds, kind):
		case !spec.Installed(m.ctx, m.options.Workspace.Root()):
			if missing.first == "" {
				missing = plan{spec: spec, first: ServerMissing}
			}
		case !settings.Trusted():
			return plan{spec: spec, first: ServerUntrusted}
		default:
			return plan{spec: spec, first: ServerStarting, sandbox: settings.Sandbox()}
		}
	}
	return missing
}

func (m *Manager) allServers() (all []*server) {
	for _, kind := range slices.Sorted(maps.Keys(m.servers)) {
		if s := m.servers[kind]; s != nil && !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	return all
}

func (m *Manager) connections() (all []*connection) {
	for _, s := range m.allServers() {
		if s.connection != nil {
			all = append(all, s.connection)
		}
	}
	return all
}

func (m *Manager) tick() int {
	m.clock++
	return m.clock
}

func (m *Manager) update(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
	m.announce()
}

func (m *Manager) stir() {
	close(m.stirred)
	m.stirred = make(chan struct{})
}

func (m *Manager) announce() {
	m.stir()
	m.listen()
}
