package search

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// globs pick files, and folders with all that they hold. One that begins with ./ starts at the project's root, and others at any depth.
type globs []string

func parseGlobs(list string) (parsed globs, err error) {
	for _, written := range splitOutsideBraces(list) {
		if written = strings.TrimSpace(written); written == "" {
			continue
		}
		if strings.Count(written, "{") > 8 || !doublestar.ValidatePattern(written) {
			return nil, fmt.Errorf("The glob %s is not valid. Write it like *.go, ./src or **/*.{ts,tsx}.", written)
		}
		glob := norm.NFC.String(written)
		switch {
		case glob == "." || glob == "./":
			parsed = append(parsed, "**")
		case strings.HasPrefix(glob, "./") || strings.HasPrefix(glob, "/"):
			parsed = append(parsed, strings.TrimPrefix(path.Clean(glob), "/"))
		case strings.HasPrefix(glob, "."):
			parsed = append(parsed, "**/*"+path.Clean(glob)) // .ts stands for *.ts
		default:
			parsed = append(parsed, "**/"+path.Clean(glob))
		}
	}
	return parsed, nil
}

func splitOutsideBraces(list string) (parts []string) {
	depth, start := 0, 0
	for at, char := range list {
		switch {
		case char == '{' || char == '[':
			depth++
		case char == '}' || char == ']':
			depth--
		case char == ',' && depth <= 0:
			parts, start = append(parts, list[start:at]), at+1
		}
	}
	return append(parts, list[start:])
}

func (g globs) match(name string) bool {
	return slices.ContainsFunc(g, func(glob string) bool { return doublestar.MatchUnvalidated(glob, norm.NFC.String(name)) })
}

// cover reports whether they match a path or a folder that holds it.
func (g globs) cover(name string) bool {
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if g.match(name) {
			return true
		}
	}
	return false
}

// reach reports whether they might match something in a folder.
func (g globs) reach(folder string) bool {
	folder = norm.NFC.String(folder) + "/"
	return slices.ContainsFunc(g, func(glob string) bool {
		fixed := glob[:strings.IndexAny(glob+"*", `*?[{\`)]
		return strings.HasPrefix(fixed, folder) || strings.HasPrefix(folder, fixed)
	})
}
