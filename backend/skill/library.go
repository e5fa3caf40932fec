package skill

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"transom/backend/event"
	"transom/backend/located"
	"transom/backend/workspace"
)

const (
	skillFile = "SKILL.md"
	// maxEntries bounds the files and folders that are looked at under one skills or commands folder.
	maxEntries = 2000
	maxDepth   = 4
)

// Places are Transom's data folder, the user's home and the project. An empty one is not read.
type Places struct{ Home, UserHome, Root string }

// shelf is a folder of skills or of commands.
type shelf struct {
	dir   string
	kind  event.SkillKind
	scope event.SkillScope
}

// shelves are in the order of precedence, which is Claude Code's: skills before commands, the user's before the project's.
func (p Places) shelves() (shelves []shelf) {
	add := func(kind event.SkillKind, folder string, owners ...string) {
		under := func(base string, scope event.SkillScope, owners ...string) {
			for _, owner := range owners {
				if base != "" {
					shelves = append(shelves, shelf{filepath.Join(base, owner, folder), kind, scope})
				}
			}
		}
		under(p.Home, event.SkillOfUser, "")
		under(p.UserHome, event.SkillOfUser, owners...)
		under(p.Root, event.SkillOfProject, owners...)
	}
	add(event.SkillFolder, "skills", ".transom", ".claude", ".agents")
	add(event.SkillCommand, "commands", ".transom", ".claude", ".cursor")
	return shelves
}

// Library reads a file again only when it has changed. It is safe for concurrent use.
type Library struct {
	root    string
	shelves []shelf

	mu   sync.Mutex
	read map[string]reading
}

type reading struct {
	info  fs.FileInfo
	skill *Skill
}

func (r reading) isCurrent(path string) bool {
	if r.info == nil {
		return false
	}
	now, err := os.Stat(path)
	return err == nil && os.SameFile(r.info, now) && r.info.Size() == now.Size() && r.info.Mode() == now.Mode() && r.info.ModTime().Equal(now.ModTime())
}

// NewLibrary reads nothing yet.
func NewLibrary(places Places) *Library {
	if resolved, err := filepath.EvalSymlinks(places.Root); err == nil && places.Root != "" {
		places.Root = resolved
	}
	return &Library{root: places.Root, shelves: places.shelves()}
}

// Scan returns what is on disk now.
func (l *Library) Scan() Catalog {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := scan{Library: l, fresh: map[string]reading{}, seen: map[string]bool{}}
	for _, s.shelf = range l.shelves {
		s.room = maxEntries
		if s.walk(s.dir, nil); s.room < 0 {
			s.Faults = append(s.Faults, &located.Fault{File: s.shown(s.dir), Message: fmt.Sprintf("Only its first %d entries were read. Move some away.", maxEntries)})
		}
	}
	l.read = s.fresh
	return s.Catalog
}

// scan is one look at the shelves.
type scan struct {
	*Library
	Catalog
	shelf
	room  int
	fresh map[string]reading
	// seen has the real paths, since people link one tool's folder to another's.
	seen map[string]bool
}

func (s *scan) walk(dir string, names []string) {
	if usual := filepath.Join(dir, skillFile); s.kind == event.SkillFolder && s.read[usual].isCurrent(usual) {
		s.keep(usual, s.read[usual])
		return
	}
	entries, _ := os.ReadDir(dir) // most of these folders don't exist
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), skillFile) }); i >= 0 && s.kind == event.SkillFolder && len(names) > 0 {
		s.take(filepath.Join(dir, entries[i].Name()), names[len(names)-1:])
		return
	}
	for _, entry := range entries {
		if s.room--; s.room < 0 {
			return
		}
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		extension := filepath.Ext(name)
		switch {
		case strings.HasPrefix(name, ".") || name == "node_modules":
		case s.kind == event.SkillCommand && strings.EqualFold(extension, ".md") && !entry.IsDir():
			s.take(path, append(slices.Clip(names), strings.TrimSuffix(name, extension)))
		case len(names) < maxDepth && (entry.IsDir() || entry.Type()&fs.ModeSymlink != 0):
			s.walk(path, append(slices.Clip(names), name))
		}
	}
}

func (s *scan) take(path string, names []string) {
	last := s.read[path]
	if !last.isCurrent(path) {
		info, _ := os.Stat(path) // load names the fault
		last = reading{info, s.load(path, names)}
	}
	s.keep(path, last)
}

func (s *scan) keep(path string, read reading) {
	s.fresh[path] = read
	found := read.skill
	if found.file != "" && s.seen[found.file] {
		return
	}
	s.seen[found.file], s.All = true, append(s.All, found)
	if found.Fault != nil {
		s.Faults = append(s.Faults, found.Fault)
	}
}

func (s *scan) load(path string, names []string) *Skill {
	name := strings.Join(strings.Fields(strings.Join(names, ":")), "-")
	found := &Skill{SkillLoaded: event.SkillLoaded{Name: name, Kind: s.kind, Scope: s.scope, Path: s.shown(path)}, Alias: name[strings.LastIndex(name, ":")+1:]}
	file, err := filepath.EvalSymlinks(path)
	dir, _ := filepath.EvalSymlinks(filepath.Dir(path))
	switch {
	case err != nil:
		found.Fault = &located.Fault{File: found.Path, Message: "It is a link that leads nowhere. Mend or remove it."}
	case s.scope == event.SkillOfProject && (!workspace.Within(s.root, file) || !workspace.Within(s.root, dir)):
		found.Fault = &located.Fault{File: found.Path, Message: "It is reached by a link that leaves the project. Copy it in, or link it from your own skills folder."}
		found.file = file
	case s.scope == event.SkillOfProject && !strings.EqualFold(filepath.Ext(file), ".md"):
		found.Fault = &located.Fault{File: found.Path, Message: "It is a link to a file that is not Markdown. Put the text itself here."}
	default:
		found.file, found.Dir = file, dir
		var text string
		if text, _, found.Fault = located.ReadText(file, found.Path, maxFileBytes); found.Fault == nil {
			found.Fault = found.parse(text)
		}
	}
	return found
}

func (s *scan) shown(path string) string {
	if relative, err := filepath.Rel(s.root, path); err == nil && s.scope == event.SkillOfProject {
		return filepath.ToSlash(relative)
	}
	return path
}
