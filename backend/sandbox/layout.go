package sandbox

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"transom/backend/workspace"
)

// access is what a command may do at a path and below it. Of two at one path, the later one here holds.
type access int

const (
	writable access = iota
	// pinned is writable, but the folder itself stays where it is. Moved, it would take a guarded path out of its guard.
	pinned
	readOnly
	// sealed is a socket, or a folder of them, whose server would act outside the sandbox.
	sealed
	hidden
)

type rule struct {
	path   string
	access access
}

// layout is a policy as rules on real paths, outermost first. The deepest rule holds, and a path with none is read-only.
type layout []rule

// ownFiles are the files of a project that tell Transom what to run.
var ownFiles = []string{".transom/settings.json", ".mcp.json", ".claude/settings.json", ".claude/settings.local.json", ".transom/hooks", ".claude/hooks"}

func (p *Policy) layout() layout {
	l := layout{{p.Project, writable}}
	if p.Home != "" {
		l.add(p.Home, hidden)
	}
	if exists(p.Spills) {
		l.add(p.Spills, readOnly)
	}
	if skills := filepath.Join(p.Home, "skills"); isFolder(skills) && resolve(skills) == skills && l.at(skills) == hidden {
		l.add(skills, readOnly)
	}
	repository := findRepository(p.Project)
	shared := slices.Concat(temporaryFolders(), caches(p.Project), repository.folders)
	for _, folder := range openable(p.Project, slices.Concat(p.Writable, shared)) {
		if slices.Contains(p.Writable, folder) || l.at(folder) != hidden && !workspace.Within(p.Spills, folder) {
			l.add(folder, writable)
		}
	}

	for _, name := range ownFiles {
		l.guard(filepath.Join(p.Project, name))
	}
	for _, path := range repository.controls {
		l.guard(path)
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if folder = resolve(folder); exists(folder) && p.onlyCached(l, folder) {
			l.guard(folder)
		}
	}
	l.seal()
	l.pin()
	return l
}

// onlyCached reports whether a path is writable for no better reason than lying in a cache.
func (p *Policy) onlyCached(l layout, path string) bool {
	return l.canWrite(path) && !slices.ContainsFunc(slices.Concat([]string{p.Project}, p.Writable, temporaryFolders()), func(folder string) bool {
		return workspace.Within(resolve(folder), path)
	})
}

// openable returns the real paths of the folders that exist. It leaves out any that is reached through
// another or the project: a command could put a link there, and so choose what the next one may write.
func openable(project string, folders []string) (open []string) {
	targets := make([]string, len(folders))
	for i, folder := range folders {
		targets[i] = resolve(folder)
	}
	all := append(slices.Clone(targets), project)
	for i, folder := range folders {
		if isFolder(targets[i]) && !slices.ContainsFunc(parents(folder), func(parent string) bool { return slices.Contains(all, resolve(parent)) }) {
			open = append(open, targets[i])
		}
	}
	return open
}

func (l *layout) add(path string, a access) {
	if added := (rule{path, a}); !slices.Contains(*l, added) {
		*l = append(*l, added)
		slices.SortStableFunc(*l, func(a, b rule) int {
			return cmp.Or(cmp.Compare(len(a.path), len(b.path)), cmp.Compare(a.access, b.access))
		})
	}
}

// guard makes a path read-only. It never uncovers one, wherever a link leads.
func (l *layout) guard(path string) {
	if path = resolve(path); l.canWrite(path) {
		l.add(path, readOnly)
	}
}

func (l *layout) seal() {
	for _, path := range serviceSockets() {
		if path = resolve(path); exists(path) && l.at(path) < sealed {
			l.add(path, sealed)
		}
	}
	for _, path := range keyAgents() {
		if path = resolve(path); exists(path) && l.at(path) == sealed {
			l.add(path, readOnly)
		}
	}
}

func (l *layout) pin() {
	for _, r := range slices.Clone(*l) {
		if r.access != readOnly && r.access != hidden || !exists(r.path) {
			continue
		}
		for _, parent := range parents(r.path) {
			if l.canWrite(parent) && !slices.Contains(*l, rule{parent, writable}) {
				l.add(parent, pinned)
			}
		}
	}
}

func (l layout) at(path string) access {
	for _, r := range slices.Backward(l) {
		if workspace.Within(r.path, path) {
			return r.access
		}
	}
	return readOnly
}

func (l layout) canWrite(path string) bool { return l.at(path) <= pinned }

// parents returns the folders above a path, nearest first.
func parents(path string) (above []string) {
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		above = append(above, parent)
	}
	return above
}

// resolve follows the links in as much of a path as exists. A relative path gives "".
func resolve(path string) string {
	if !filepath.IsAbs(path) {
		return ""
	}
	path = filepath.Clean(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
