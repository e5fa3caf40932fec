package lsp

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"transom/backend/workspace"
)

// maxWalkedEntries bounds the look into a folder in which anything may have changed.
const maxWalkedEntries = 20_000

// The protocol's kinds of change to a file.
const (
	fileCreated = 1
	fileChanged = 2
	fileDeleted = 3
)

func (c *connection) watch(glob string) {
	if glob != "" && !slices.Contains(c.watched, glob) {
		c.watched = append(c.watched, glob)
	}
}

func (c *connection) cares(abs string) bool {
	return slices.Contains(c.spec.Kinds, kindOf(abs)) ||
		slices.ContainsFunc(c.watched, func(glob string) bool { return doublestar.MatchUnvalidated(glob, filepath.ToSlash(abs)) })
}

// Changed tells the servers of paths in the project that changed on disk. A folder stands for all that is in it.
func (m *Manager) Changed(paths []string) {
	m.mu.Lock()
	idle := !slices.ContainsFunc(m.allServers(), func(s *server) bool { return s.first == ServerStarting })
	m.mu.Unlock()
	if idle {
		return
	}
	changes := map[string]int{}
	for _, path := range paths {
		survey(filepath.Join(m.options.Workspace.Root(), path), changes)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.tell(changes)
}

func survey(abs string, changes map[string]int) {
	if _, err := os.Lstat(abs); err != nil {
		changes[abs] = fileDeleted
		return
	}
	_ = filepath.WalkDir(abs, func(path string, entry fs.DirEntry, err error) error { // what can't be read can't be told of
		switch {
		case path != abs && len(changes) > maxWalkedEntries:
			return fs.SkipAll
		case err == nil && entry.IsDir() && path != abs && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		}
		changes[path] = fileChanged
		return nil
	})
}

func (m *Manager) tell(changes map[string]int) {
	for abs, change := range changes {
		d := m.documents[abs]
		if d == nil {
			continue
		}
		if d.absent && change == fileChanged {
			changes[abs] = fileCreated
		}
		m.load(d)
	}
	m.sendAll()
	for _, c := range m.connections() {
		var events []object
		for abs, change := range changes {
			mayBeFolder := filepath.Ext(abs) == "" && !workspace.IsHidden(filepath.Base(abs))
			if c.cares(abs) || mayBeFolder && change == fileDeleted {
				events = append(events, object{"uri": uriOf(abs), "type": change})
			}
		}
		if events != nil {
			c.notify("workspace/didChangeWatchedFiles", object{"changes": events})
		}
	}
	m.forgetProblems(func(abs string, _ *connection) bool {
		return changes[abs] == fileDeleted && (m.documents[abs] == nil || m.documents[abs].absent)
	})
}
