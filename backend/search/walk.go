package search

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"transom/backend/ignore"
	"transom/backend/workspace"
)

// Entry is a file that a walk came to.
type Entry struct {
	workspace.Path
	Type fs.FileMode
}

// Walk visits the files below dir that are not ignored, in order of name, until visit
// returns false. It follows no link, and returns how many folders it could not read.
func Walk(ctx context.Context, w *workspace.Workspace, dir workspace.Path, visit func(Entry) bool) (unreadable int) {
	var walk func(dir string, rules *ignore.Rules) bool
	walk = func(dir string, rules *ignore.Rules) bool {
		entries, err := os.ReadDir(dir)
		if err != nil {
			unreadable++
		}
		for _, entry := range entries {
			abs := filepath.Join(dir, entry.Name())
			switch {
			case ctx.Err() != nil:
				return false
			case workspace.IsHidden(entry.Name()) || rules.Ignores(abs, entry.IsDir()):
			case entry.IsDir():
				if !walk(abs, rules.Enter(abs)) {
					return false
				}
			case !visit(Entry{w.PathOf(abs), entry.Type()}):
				return false
			}
		}
		return true
	}
	rules, _ := ignore.For(w.Root(), dir.Abs)
	if dir.Name != "." && ignoresAllOf(rules, dir.Abs) {
		rules = nil
	}
	walk(dir.Abs, rules)
	return unreadable
}

// ignoresAllOf spots a rule such as "dist/*", which ignores a folder in all but name. A .gitkeep does not count.
func ignoresAllOf(rules *ignore.Rules, dir string) bool {
	entries, _ := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".git") })
	return len(entries) > 0 && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return !rules.Ignores(filepath.Join(dir, entry.Name()), entry.IsDir())
	})
}

// glob picks files. Without a slash it goes by name at any depth; with one, by
// the path from the searched folder or from the project's root.
type glob struct {
	pattern    string
	negated    bool
	ignoreCase bool
}

func parseGlob(pattern string, ignoreCase bool) (glob, error) {
	g := glob{ignoreCase: ignoreCase}
	pattern, g.negated = strings.CutPrefix(pattern, "!")
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	g.pattern = g.fold(strings.TrimPrefix(pattern, "./"))
	// Each group of alternatives multiplies the work of a match.
	if strings.Count(pattern, "{") > 8 || !doublestar.ValidatePattern(g.pattern) {
		return glob{}, fmt.Errorf("the glob %q is not valid; write it like *.go, src/**/*.{ts,tsx} or !*_test.go", pattern)
	}
	return g, nil
}

func (g glob) fold(text string) string {
	if g.ignoreCase {
		text = strings.ToLower(text)
	}
	return norm.NFC.String(text)
}

func (g glob) admits(dir, file workspace.Path) bool {
	if g.pattern == "" {
		return true
	}
	names := []string{path.Base(file.Name)}
	if strings.Contains(g.pattern, "/") {
		names = []string{file.Name, strings.TrimPrefix(file.Name, dir.Name+"/"), filepath.ToSlash(file.Abs)}
	}
	matches := func(name string) bool { return doublestar.MatchUnvalidated(g.pattern, g.fold(name)) }
	return slices.ContainsFunc(names, matches) != g.negated
}
