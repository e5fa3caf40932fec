package pathindex

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"transom/backend/fuzzy"
	"transom/backend/ignore"
	"transom/backend/workspace"
)

// clockStep is the coarsest step of a file system's times. Within it, a folder can change and keep its time.
const clockStep = 2 * time.Second

// snapshot is the project's folders at one time, the shallowest first. It never changes.
type snapshot struct {
	folders   []*folder
	truncated bool
}

type folder struct {
	path     string // empty for the root, or else with a slash at its end
	letters  fuzzy.Letters
	entries  []entry
	modified time.Time // zero if it can't be trusted
	hasRules bool
	rulesSum uint32
}

type entry struct {
	name    string
	letters fuzzy.Letters
	folder  bool
}

// scan lists the project breadth first, so that a limit cuts off the deepest files. It reads only the folders
// that changed since old, and reports whether any did. Now and then it gives progress what it has so far.
func scan(ctx context.Context, root string, limits Limits, old snapshot, progress func(snapshot)) (next snapshot, changed bool) {
	known := make(map[string]*folder, len(old.folders))
	for _, f := range old.folders {
		known[f.path] = f
	}
	type visit struct {
		path  string
		outer *ignore.Rules
	}
	queue, entries := []visit{{}}, 0
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		if entries >= limits.Entries || len(next.folders) >= limits.Folders {
			next.truncated = true
			break
		}
		path := queue[0].path
		f, rules := revisit(root, path, queue[0].outer, known[path])
		changed = changed || known[path] == nil || f != known[path] && !slices.Equal(f.entries, known[path].entries)
		next.folders, entries = append(next.folders, f), entries+len(f.entries)
		for _, e := range f.entries {
			if e.folder {
				queue = append(queue, visit{path + e.name + "/", rules})
			}
		}
		if len(next.folders)%256 == 0 {
			progress(next)
		}
	}
	return next, changed
}

// revisit returns a folder as it is now, which is old if nothing changed, and the rules in force in it.
func revisit(root, path string, outer *ignore.Rules, old *folder) (*folder, *ignore.Rules) {
	dir := filepath.Join(root, path)
	rulesFor := func(hasOwn bool) *ignore.Rules {
		switch {
		case path == "":
			rules, _ := ignore.For(root, root)
			return rules
		case hasOwn:
			return outer.Enter(dir)
		}
		return outer
	}
	var modified time.Time
	if info, err := os.Lstat(dir); err == nil && time.Since(info.ModTime()).Abs() > clockStep {
		modified = info.ModTime()
	}
	if old != nil && !modified.IsZero() && modified.Equal(old.modified) {
		if rules := rulesFor(old.hasRules); rules.Sum() == old.rulesSum {
			return old, rules
		}
	}
	listed, err := os.ReadDir(dir)
	if err != nil {
		modified = time.Time{} // it has no files to offer now, but may be readable next time
	}
	f := &folder{path: path, letters: fuzzy.LettersOf(path), modified: modified, hasRules: ignore.HasRules(listed), entries: make([]entry, 0, len(listed))}
	rules := rulesFor(f.hasRules)
	f.rulesSum = rules.Sum()
	for _, item := range listed {
		name, abs := item.Name(), filepath.Join(dir, item.Name())
		if !workspace.IsHidden(name) && name != ignore.Dependencies && !rules.Ignores(abs, item.IsDir()) && isFileOrFolder(abs, item) {
			f.entries = append(f.entries, entry{name, fuzzy.LettersOf(name), item.IsDir()})
		}
	}
	return f, rules
}

// isFileOrFolder accepts a link to a file, but none to a folder, which might lead in a circle.
func isFileOrFolder(abs string, item os.DirEntry) bool {
	if item.IsDir() || item.Type().IsRegular() {
		return true
	}
	info, err := os.Stat(abs)
	return err == nil && info.Mode().IsRegular()
}
