package toolsearch

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"transom/backend/store"
	"transom/backend/tool"
)

// What one word of a query earns.
const (
	exactNamePoints   = 10
	namePartPoints    = 5
	hintPoints        = 4
	descriptionPoints = 2
)

const maxQueryWords = 24

// Index holds tools with their words in lower case. It never changes.
type Index []entry

type entry struct {
	*tool.Tool
	name, bare, hint, description string
}

// NewIndex keeps the order of its tools, which settles the last ties.
func NewIndex(lists ...[]tool.Tool) (index Index) {
	for _, tools := range lists {
		index = slices.Grow(index, len(tools))
		for i := range tools {
			t := &tools[i]
			index = append(index, entry{
				t, strings.ToLower(t.Spec.Name), strings.ToLower(bareName(t.Spec.Name)),
				strings.ToLower(t.Group + " " + t.Hint), strings.ToLower(t.Spec.Description),
			})
		}
	}
	return index
}

const serverPrefix = "mcp__"

// Server returns the name of a tool's MCP server, or "" for one of Transom's own.
func Server(t *tool.Tool) string {
	if strings.HasPrefix(t.Spec.Name, serverPrefix) {
		return t.Group
	}
	return ""
}

func bareName(name string) string {
	if rest, served := strings.CutPrefix(name, serverPrefix); served {
		if _, bare, found := strings.Cut(rest, "__"); found {
			return bare
		}
	}
	return name
}

// Named returns the tool of exactly this name, or nil.
func (x Index) Named(name string) *tool.Tool {
	for i := range x {
		if x[i].Spec.Name == name {
			return x[i].Tool
		}
	}
	return nil
}

// selected ignores case, and takes a bare name for all the tools that have it, unless it is one's full name.
func (x Index) selected(name string) (found []*tool.Tool) {
	if exact := x.Named(name); exact != nil {
		return []*tool.Tool{exact}
	}
	name = strings.ToLower(name)
	for i := range x {
		if x[i].name == name || x[i].bare == name {
			found = append(found, x[i].Tool)
		}
	}
	return found
}

func queryWords(query string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(query), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '_' && r != '-'
	}) {
		if len(words) < maxQueryWords && strings.Trim(word, "_-") != "" && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

func (e *entry) score(words []string) (points int) {
	for _, word := range words {
		if word == e.name || word == e.bare {
			points += exactNamePoints
		} else if strings.Contains(e.name, word) {
			points += namePartPoints
		}
		if strings.Contains(e.hint, word) {
			points += hintPoints
		}
		if strings.Contains(e.description, word) {
			points += descriptionPoints
		}
	}
	return points
}

// ranked returns the tools that earn points, best first.
func (x Index) ranked(use map[string]store.ToolUse, score func(*entry) int) []*tool.Tool {
	type match struct {
		at, points int
		use        store.ToolUse
	}
	room := make([]match, len(x))
	matches := make([]*match, 0, len(x))
	for i := range x {
		if points := score(&x[i]); points > 0 {
			room[i] = match{i, points, use[x[i].Spec.Name]}
			matches = append(matches, &room[i])
		}
	}
	slices.SortFunc(matches, func(a, b *match) int {
		if a.points != b.points {
			return b.points - a.points
		}
		return cmp.Or(byRecord(a.use, b.use), a.at-b.at)
	})
	tools := make([]*tool.Tool, len(matches))
	for i, m := range matches {
		tools[i] = x[m.at].Tool
	}
	return tools
}

// byRecord puts first the tool with more successes, then with fewer failures, then the quicker one.
func byRecord(a, b store.ToolUse) int {
	return cmp.Or((b.Calls-b.Failures)-(a.Calls-a.Failures), a.Failures-b.Failures, cmp.Compare(a.MeanMillis(), b.MeanMillis()))
}

// near returns the tools whose names are like one that does not exist, closest first.
func (x Index) near(name string) []*tool.Tool {
	name = strings.ToLower(name)
	bare := bareName(name)
	return x.ranked(nil, func(e *entry) int {
		if alike := likeness(bare, e.bare); alike >= 50 {
			return 2*alike + likeness(name, e.name)
		}
		return 0
	})
}

// likeness is the percentage of pairs of letters that two names share.
func likeness(a, b string) int {
	shared := func(a, b string) (count int) {
		for i := range len(a) - 1 {
			if strings.Contains(b, a[i:i+2]) {
				count++
			}
		}
		return count
	}
	return 100 * (shared(a, b) + shared(b, a)) / max(len(a)+len(b)-2, 1)
}
