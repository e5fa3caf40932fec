package permission

import (
	"errors"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"transom/backend/workspace"
)

// glob picks paths as a line of .gitignore does: without a slash by name at any
// depth, with one from the project's root. A folder stands for all below it.
type glob struct {
	// base is the folders before the first wildcard, and rest what follows. A glob that goes by name has no base.
	base, rest string
	// starts are the absolute paths that base stands for.
	starts []string
}

var globEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

func parseGlob(text string) (*glob, error) {
	if len(text) > 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		text = text[1 : len(text)-1]
	}
	text = withSlashes(norm.NFC.String(text))
	if rest, found := strings.CutPrefix(text, "$HOME/"); found {
		text = "~/" + rest
	}
	switch {
	case strings.HasPrefix(text, "!"):
		return nil, errors.New("A rule can't be negated. Name the paths that it is for.")
	case strings.Contains(text, ", ") && !strings.Contains(text, "{"), strings.Contains(text, ") "):
		return nil, errors.New("A rule takes one glob. Write a rule for each, with commas between the rules, or use {a,b}.")
	case strings.Count(text, "{") > 8 || !doublestar.ValidatePattern(text): // each group multiplies the work of a match
		return nil, errors.New("Its glob is not valid. Write it like .env, *.pem, src/**/*.{ts,tsx} or ~/notes.")
	}
	if name := strings.TrimSuffix(text, "/"); !strings.Contains(name, "/") && strings.Trim(name, ".") != "" && name != "~" {
		return &glob{rest: "**/" + name}, nil
	}
	base, rest := doublestar.SplitPattern(path.Clean(text) + "/")
	if rest = strings.TrimSuffix(rest, "/"); base == "." && strings.HasPrefix(text, "**/") {
		base = ""
	}
	return &glob{base: base, rest: rest}, nil
}

// withSlashes takes a backslash for Windows' separator, unless it escapes a wildcard.
func withSlashes(text string) string {
	out := []byte(text)
	for i := 0; i < len(out); i++ {
		switch {
		case out[i] != '\\':
		case i+1 < len(out) && strings.IndexByte(`\*?[]{}!, `, out[i+1]) >= 0 && !strings.HasPrefix(text[i+1:], "**") && !strings.HasPrefix(text[i+1:], "*."):
			i++
		default:
			out[i] = '/'
		}
	}
	return string(out)
}

// anchor finds where the glob starts. An allow rule for the project's paths does not follow their links, which the agent can make.
func (g *Gate) anchor(pattern *glob, restricts bool) {
	if pattern.base == "" {
		return
	}
	inProject := filepath.Join(g.workspace.Root(), pattern.base)
	rooted := filepath.IsAbs(pattern.base) || pattern.base[0] == '/' || pattern.base[0] == '~'
	// As in .gitignore, a leading slash may also mean the project's root.
	pattern.starts = []string{inProject}
	if rooted {
		pattern.starts = append(pattern.starts, filepath.Clean(withHome(pattern.base)))
	}
	if resolved, err := g.workspace.Resolve(pattern.base); err == nil && (restricts || rooted || !filepath.IsLocal(pattern.base)) {
		pattern.starts = append(pattern.starts, resolved.Abs)
	}
	// From a worktree, a path is forbidden both in the project and in the copy.
	if project := g.workspace.Original(); project != nil && restricts {
		there := glob{base: pattern.base}
		NewGate(project, g.home, g.spillDir).anchor(&there, true)
		for _, start := range there.starts {
			pattern.starts = append(pattern.starts, start)
			if copied, found := g.workspace.Counterpart(start); found {
				pattern.starts = append(pattern.starts, copied)
			}
		}
	}
}

// matches takes a path both as an absolute one and by its name. Folding ignores letter case, as many disks do.
func (p *glob) matches(abs, name string, folding bool) bool {
	match := func(name string) bool {
		rest, name := fold(p.rest, folding), fold(strings.TrimPrefix(filepath.ToSlash(name), "/"), folding)
		return rest == "" || doublestar.MatchUnvalidated(rest, name) || doublestar.MatchUnvalidated(rest+"/**", name)
	}
	if p.base == "" {
		return name != "." && match(name) || p.rest == "**/**"
	}
	for _, start := range p.starts {
		if start, abs := fold(start, folding), fold(abs, folding); workspace.Within(start, abs) && match(abs[len(start):]) {
			return true
		}
	}
	return false
}

// liesIn reports whether the glob starts at or below a folder.
func (p *glob) liesIn(dir string) bool {
	for _, start := range p.starts {
		if workspace.Within(fold(dir, true), fold(start, true)) && exists(start) {
			return true
		}
	}
	return false
}

// namesSensitive is true of *.pem and .git/hooks/**, and false of src/** and *.json.
func (p *glob) namesSensitive() bool {
	return Sensitive(path.Join(p.base, strings.ReplaceAll(p.rest, "*", "")))
}

func fold(text string, folding bool) string {
	if folding {
		text = strings.ToLower(asItLooks(text))
	}
	return norm.NFC.String(text)
}
