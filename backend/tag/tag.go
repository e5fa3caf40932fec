// Package tag keeps text from outside from passing for the blocks that Transom itself puts in a prompt.
package tag

import (
	"regexp"
	"strings"
	"sync"
)

const own = `(\s*/?\s*transom-(?:context|project|directory|notebook|hint|archive|instructions|git|changed|request|file|summary|notice)\b)`

var (
	raw     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<` + own) })
	escaped = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)&lt;` + own) })
)

// HasRaw reports whether text holds one of Transom's tags.
func HasRaw(text string) bool { return strings.Contains(text, "<") && raw().MatchString(text) }

// HasEscaped reports whether text holds what Escape makes.
func HasEscaped(text string) bool {
	return strings.Contains(text, "&lt;") && escaped().MatchString(text)
}

// Escape changes the "<" of Transom's tags, and nothing else.
func Escape(text string) string {
	if !HasRaw(text) {
		return text
	}
	return raw().ReplaceAllString(text, "&lt;$1")
}

// Unescape undoes Escape.
func Unescape(text string) string { return escaped().ReplaceAllString(text, "<$1") }
