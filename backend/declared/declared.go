// Package declared guesses from single lines what a file declares, for where no language server runs.
package declared

import (
	"context"
	"path"
	"regexp"
	"strings"
	"unicode/utf16"

	"transom/backend/search"
	"transom/backend/textfile"
)

const (
	maxLineLength = 400
	maxInFile     = 5000
	maxInProject  = 500
	sources       = "*.{go,js,jsx,mjs,cjs,ts,tsx,mts,svelte,vue,py,rb,rs,java,kt,scala,swift,c,h,cc,cpp,hpp,cs,php,lua,sh,dart,ex,exs,zig}"
)

// Declaration is a name and its place. Line and Column count from 1.
type Declaration struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

const (
	name      = `(#?[\pL_$][\pL\pN_$]*)`
	modifiers = `(?:(?:export|default|declare|pub(?:\(\w+\))?|public|private|protected|internal|static|abstract|final|sealed|open|override|async|unsafe|const|data|local|typedef)\s+)*`
)

// forms are tried in order. The group of each is the name.
var forms = []struct {
	kind    string
	pattern *regexp.Regexp
}{
	{"method", regexp.MustCompile(`^func\s+\([^)]*\)\s*` + name)},
	{"function", regexp.MustCompile(`^\s*` + modifiers + `(?:func|function\*?|def|defp|fn|fun)\s+(?:\w+[.:])?` + name)},
	{"class", regexp.MustCompile(`^\s*` + modifiers + `(?:class|struct|interface|enum(?: class)?|trait|type|record|protocol|module|namespace)\s+` + name + `(?:[^;,]*$|[^;]*[={(].*$)`)},
	{"variable", regexp.MustCompile(`^` + modifiers + `(?:const|let|var|val)\s+` + name)},
	{"method", regexp.MustCompile(`^\s*(?:[\w<>\[\],*&?]+\s+)*[*&]*(?:\w+::)*` + name + `(?:<[^()]*>)?\([^"'` + "`" + `]*\)[^;=()]*\{\s*$`)},
}

var (
	statement = regexp.MustCompile(`^\s*(?:(?:if|else|for|foreach|while|switch|catch|return|with|using|new|await|go|defer|match|select|case)\b|\*|func(?:tion)?\s*\()|\bfunc(?:tion)?\s*\(.*\{\s*$`)
	heading   = regexp.MustCompile(`^#{1,6}\s+(\S.*?)[\s#]*$`)
)

// In lists the declarations of a source file, or the headings of a Markdown file.
func In(file, text string) []Declaration {
	found := []Declaration{}
	markdown, fenced, number := strings.HasPrefix(strings.ToLower(path.Ext(file)), ".md"), false, 0
	for line := range textfile.Lines(text) {
		if number++; len(found) == maxInFile {
			break
		}
		switch {
		case !markdown:
			found = appendDeclared(found, file, number, line)
		case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
			fenced = !fenced
		case !fenced:
			if match := heading.FindStringSubmatch(line); match != nil {
				found = append(found, Declaration{match[1], "heading", file, number, 1})
			}
		}
	}
	return found
}

func appendDeclared(found []Declaration, file string, number int, line string) []Declaration {
	if len(line) > maxLineLength {
		return found
	}
	for i, form := range forms {
		// The last form has no keyword, so a statement can look like it.
		if span := form.pattern.FindStringSubmatchIndex(line); span != nil && (i < len(forms)-1 || !statement.MatchString(line)) {
			return append(found, Declaration{line[span[2]:span[3]], form.kind, file, number, len(utf16.Encode([]rune(line[:span[2]]))) + 1})
		}
	}
	return found
}

// Named lists declarations in a project whose names hold a text, until there are many or ctx ends.
func Named(ctx context.Context, root, text string) (found []Declaration, complete bool, err error) {
	found = []Declaration{}
	lines, err := search.NewText(search.TextQuery{Text: "^.*" + regexp.QuoteMeta(text) + ".*", Regex: true, Include: sources})
	if err != nil {
		return found, false, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	coverage := lines.Sweep(ctx, root, nil, func(files []search.FileHits) {
		for _, file := range files {
			for _, hit := range file.Hits {
				if own := appendDeclared(nil, file.Path, hit.Line, hit.Text); own != nil && strings.Contains(strings.ToLower(own[0].Name), strings.ToLower(text)) {
					found = append(found, own...)
				}
			}
		}
		if len(found) >= maxInProject {
			stop()
		}
	})
	return found[:min(len(found), maxInProject)], ctx.Err() == nil && !coverage.Capped, nil
}
