package lsp

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"transom/backend/workspace"
)

// Check finds out which errors a write causes.
type Check struct {
	manager  *Manager
	patience time.Duration
	files    []workspace.Path
	pinned   pins
	// settled has the servers whose errors were known before the write, which was at began.
	settled map[*server]*connection
	began   int
	before  snapshot
}

// BeginCheck notes the errors as they are before files are written. It waits at most patience, and End must follow.
func (m *Manager) BeginCheck(ctx context.Context, files []workspace.Path, patience time.Duration) *Check {
	check := &Check{manager: m, patience: patience, files: files, pinned: pins{}}
	var names []string
	for _, file := range files {
		names = append(names, file.Abs)
	}
	m.reconcile(names, false)

	var servers []*server
	m.mu.Lock()
	for _, file := range files {
		s := m.servers[kindOf(file.Abs)]
		if s == nil || s.first != ServerStarting {
			continue
		}
		d := m.open(file)
		check.pinned.add(d)
		m.load(d)
		if d.absent {
			m.openNeighbour(file, check.pinned)
		}
		if !s.behind && patience > 0 && !slices.Contains(servers, s) {
			servers = append(servers, s)
		}
	}
	m.mu.Unlock()

	check.settled = m.settleWithin(ctx, patience, servers)
	check.before, check.began = check.look()
	return check
}

// openNeighbour has a server load the package of a file that is yet to be made, whose old errors would else seem new.
func (m *Manager) openNeighbour(file workspace.Path, pinned pins) {
	dir := filepath.Dir(file.Abs)
	entries, _ := os.ReadDir(dir) // a new folder has no old errors
	for _, entry := range entries {
		if entry.Type().IsRegular() && kindOf(entry.Name()) == kindOf(file.Abs) {
			pinned.add(m.open(m.options.Workspace.PathOf(filepath.Join(dir, entry.Name()))))
			return
		}
	}
}

// End tells the servers of the write, and returns the errors that are new, those in the written files first.
// It waits at most the check's patience, and returns none from a server that takes longer.
func (c *Check) End(ctx context.Context) []CausedError {
	m := c.manager
	defer m.release(c.pinned)
	var names []string
	for _, file := range c.files {
		names = append(names, file.Name)
	}
	m.Changed(names)
	again := m.settleWithin(ctx, c.patience, slices.Collect(maps.Keys(c.settled)))
	maps.DeleteFunc(c.settled, func(s *server, before *connection) bool { return again[s] != before })
	after, _ := c.look()
	return caused(c.before, after)
}

func (c *Check) look() (now snapshot, clock int) {
	m := c.manager
	m.mu.Lock()
	defer m.mu.Unlock()
	now.texts = map[string]string{}
	for _, file := range c.files {
		if d := c.pinned[file.Abs]; d != nil {
			now.texts[file.Name] = d.text
		}
	}
	trusted := slices.Collect(maps.Values(c.settled))
	for abs, problems := range m.problems {
		// A file that the user opened meanwhile may show errors that it has always had.
		d := m.documents[abs]
		if !slices.Contains(trusted, problems.from) || c.began > 0 && d != nil && d.opened > c.began && c.pinned[abs] == nil {
			continue
		}
		for _, problem := range problems.list {
			if problem.Severity == SeverityError {
				now.errors = append(now.errors, CausedError{m.options.Workspace.PathOf(abs).Name, problem.Range.Start, problem.Message})
			}
		}
	}
	return now, m.tick()
}
