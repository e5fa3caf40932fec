package roster

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"transom/backend/located"
	"transom/backend/skill"
	"transom/backend/workspace"
)

const (
	// maxFiles bounds the files and folders that are looked at under one agents folder.
	maxFiles = 500
	maxDepth = 4
)

// shelf is a folder of agents.
type shelf struct {
	dir   string
	scope Scope
}

// shelves are in the order of precedence, which is Claude Code's: the project's before the user's.
func shelves(places skill.Places) (all []shelf) {
	add := func(base, owner string, scope Scope) {
		if base != "" {
			all = append(all, shelf{filepath.Join(base, owner, "agents"), scope})
		}
	}
	add(places.Root, ".transom", OfProject)
	// In a project that is the home folder, .claude/agents is the user's.
	if home, _ := filepath.EvalSymlinks(places.UserHome); home != places.Root {
		add(places.Root, ".claude", OfProject)
	}
	add(places.Home, "", OfUser)
	add(places.UserHome, ".claude", OfUser)
	return all
}

// Library reads a file again only when it has changed. It is safe for concurrent use.
type Library struct {
	places  skill.Places
	shelves []shelf

	mu   sync.Mutex
	read map[string]reading
}

type reading struct {
	info  fs.FileInfo
	entry Entry
	// isAgent is false for notes that lie among the agents, such as a README.
	isAgent bool
}

// NewLibrary reads nothing yet.
func NewLibrary(places skill.Places) *Library {
	if resolved, err := filepath.EvalSymlinks(places.Root); err == nil && places.Root != "" {
		places.Root = resolved
	}
	return &Library{places: places, shelves: shelves(places)}
}

// scan returns the files as they are now, in the order of precedence.
func (l *Library) scan() []Entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := scan{Library: l, fresh: map[string]reading{}, seen: map[string]bool{}}
	for _, s.shelf = range l.shelves {
		s.room = maxFiles
		if s.walk(s.dir, 0); s.room < 0 {
			s.broken(s.dir, fmt.Sprintf("Only its first %d entries were read. Move some away.", maxFiles))
		}
	}
	l.read = s.fresh
	return s.entries
}

// scan is one look at the shelves.
type scan struct {
	*Library
	shelf
	room    int
	entries []Entry
	fresh   map[string]reading
	// seen has the real paths, since people link one tool's folder to another's.
	seen map[string]bool
}

func (s *scan) broken(dir, message string) {
	s.entries = append(s.entries, Entry{Fault: &located.Fault{File: s.shown(dir), Message: message}})
}

func (s *scan) walk(dir string, depth int) {
	entries, err := os.ReadDir(dir) // most of these folders don't exist
	if os.IsPermission(err) {
		s.broken(dir, "It can't be read: permission denied.")
	}
	for _, entry := range entries {
		if s.room--; s.room < 0 {
			return
		}
		switch name, path := entry.Name(), filepath.Join(dir, entry.Name()); {
		case strings.HasPrefix(name, ".") || name == "node_modules":
		case strings.EqualFold(filepath.Ext(name), ".md") && !entry.IsDir():
			s.take(path)
		case depth < maxDepth && (entry.IsDir() || entry.Type()&fs.ModeSymlink != 0):
			s.walk(path, depth+1)
		}
	}
}

func (s *scan) take(path string) {
	last := s.read[path]
	now, _ := os.Stat(path) // load names the fault
	if last.info == nil || now == nil || !os.SameFile(last.info, now) || last.info.Size() != now.Size() || last.info.Mode() != now.Mode() || !last.info.ModTime().Equal(now.ModTime()) {
		last = s.load(path)
		last.info = now
	}
	s.fresh[path] = last
	if file := last.entry.file; last.isAgent && (file == "" || !s.seen[file]) {
		s.seen[file], s.entries = true, append(s.entries, last.entry)
	}
}

func (s *scan) load(path string) reading {
	found := Entry{Agent: Agent{Name: nameOfFile(path), Scope: s.scope, Path: s.shown(path)}}
	switch file, err := filepath.EvalSymlinks(path); {
	case err != nil:
		found.Fault = &located.Fault{File: found.Path, Message: "It is a link that leads nowhere. Mend or remove it."}
	case s.scope == OfProject && !workspace.Within(s.places.Root, file):
		found.Fault = &located.Fault{File: found.Path, Message: "It is reached by a link that leaves the project. Copy it in, or link it from your own agents folder."}
	case s.scope == OfProject && !strings.EqualFold(filepath.Ext(file), ".md"):
		found.Fault = &located.Fault{File: found.Path, Message: "It is a link to a file that is not Markdown. Put the text itself here."}
	default:
		var text string
		if text, _, found.Fault = located.ReadText(file, found.Path, maxFileBytes); found.Fault == nil {
			if isNote(found.Name, text) {
				return reading{}
			}
			found.Fault = found.parse(text)
		}
		found.file = file
	}
	return reading{entry: found, isAgent: true}
}

func isNote(name, text string) bool {
	switch strings.ToLower(name) {
	case "readme", "license", "changelog", "contributing", "claude", "agents":
		return !strings.HasPrefix(strings.TrimSpace(text), "---")
	}
	return false
}

func (s *scan) shown(path string) string {
	if relative, err := filepath.Rel(s.places.Root, path); err == nil && s.scope == OfProject {
		return filepath.ToSlash(relative)
	}
	return path
}
