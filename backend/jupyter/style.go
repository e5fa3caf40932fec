package jupyter

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
)

// How deep the lists and objects that are written lie.
const (
	cellsDepth = iota + 2
	cellDepth
	sourceDepth
)

// style is how a file writes its JSON.
type style struct {
	root  layout
	colon string
	// ascii and html say that it escapes all but ASCII, and <, > and &.
	ascii, html bool
}

func (n Notebook) style() style {
	text, first := n.root.text, n.root.items[0]
	isASCII := !strings.ContainsFunc(text, func(char rune) bool { return char > unicode.MaxASCII })
	// An escaped backslash before a "u" is no escape of a character.
	escapes := strings.ReplaceAll(text, `\\`, "")
	return style{
		root:  n.root.layout(layout{between: ","}),
		colon: text[first.nameEnd:first.value.Index],
		ascii: isASCII && regexp.MustCompile(`\\u(00[^0-7]|0[^0]|[^0])`).MatchString(escapes),
		html:  !strings.ContainsAny(text, "<>&") && regexp.MustCompile(`\\u00(3[ceCE]|26)`).MatchString(escapes),
	}
}

func (s style) at(depth int) layout {
	end := strings.LastIndexByte(s.root.first, '\n')
	if end < 0 {
		return layout{between: s.root.between}
	}
	indent := s.root.first[end+1:]
	inner := "\n" + strings.Repeat(indent, depth)
	return layout{inner, "," + inner, strings.TrimSuffix(inner, indent)}
}

func (s style) quote(text string) string {
	return quote(text, func(char rune) bool {
		return s.ascii && char > unicode.MaxASCII || s.html && strings.ContainsRune("<>&", char)
	})
}

// source writes text in the form of another source, whose lines keep their spelling.
func (s style) source(text string, like gjson.Result) string {
	if like.Type == gjson.String {
		return s.quote(text)
	}
	old := parseContainer(like.Raw)
	spelt := map[string]string{}
	for _, line := range old.items {
		spelt[line.value.Str] = line.value.Raw
	}
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, cmp.Or(spelt[line], s.quote(line)))
	}
	return "[" + old.layout(s.at(sourceDepth)).join(lines) + "]"
}
