package ignore

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// pattern is one line of an ignore file. It matches a path itself and never a
// path's parents, so that "!*/" or "!src" brings back a folder and not all it holds.
type pattern struct {
	glob     string
	suffix   string // the plain text that ends glob, which rules out most paths cheaply
	negated  bool
	dirOnly  bool
	anchored bool // matches the path from the ignore file's folder, and not just the name
}

// Braces are plain characters to git. Escapes come first so that they pass through whole.
var escapeBraces = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

func parsePatterns(text string) []pattern {
	var patterns []pattern
	for line := range strings.SplitSeq(text, "\n") {
		glob := strings.TrimRight(line, " ")
		if strings.HasSuffix(glob, `\`) && glob != line {
			glob += " "
		}
		if strings.HasPrefix(glob, "#") {
			continue
		}
		var p pattern
		glob, p.negated = strings.CutPrefix(glob, "!")
		glob, p.dirOnly = strings.CutSuffix(glob, "/")
		p.anchored = strings.Contains(glob, "/")
		if strings.HasSuffix(glob, "/**") {
			glob += "/*" // what is inside the folder, and not the folder
		}
		p.glob = escapeBraces.Replace(strings.TrimPrefix(glob, "/"))
		p.suffix = p.glob[strings.LastIndexAny(p.glob, `*?]\/`)+1:]
		if p.glob != "" && doublestar.ValidatePattern(p.glob) {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

func (p pattern) matches(relative, name string, isDir bool) bool {
	if p.dirOnly && !isDir || !strings.HasSuffix(name, p.suffix) {
		return false
	}
	if p.anchored {
		return doublestar.MatchUnvalidated(p.glob, relative)
	}
	return doublestar.MatchUnvalidated(p.glob, name)
}
