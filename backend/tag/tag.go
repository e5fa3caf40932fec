// Package tag keeps text from outside from passing for the blocks that Transom itself puts in a prompt.
package tag

import (
	"regexp"
	"strings"
	"sync"
)

const (
	own = `transom-(?:context|project|directory|notebook|hint|archive|instructions|git|changed|request|file|summary|notice|skills|hook|attachment|knowledge|todo|mode|task|language|user|assistant)`
	// calls mean something only where tools are called in text.
	calls = `function_(?:call|result)s?|tool_(?:call|name|result|response)|invoke\s+name|transom-(?:user|assistant)`
)

var (
	rawOwn   = pattern("<", own)
	rawCalls = pattern("<", calls)
	raw      = pattern("<", own+"|"+calls)
	escaped  = pattern("&lt;", own+"|"+calls)
)

func pattern(opening, names string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(opening + `(?i)(\s*/?\s*(?:` + names + `)\b)`) })
}

// HasRaw reports whether text holds a tag that Escape or EscapeCalls would change.
func HasRaw(text string) bool { return strings.Contains(text, "<") && raw().MatchString(text) }

// HasEscaped reports whether text holds what Escape or EscapeCalls makes.
func HasEscaped(text string) bool {
	return strings.Contains(text, "&lt;") && escaped().MatchString(text)
}

// Escape changes the "<" of Transom's tags, and nothing else.
func Escape(text string) string { return escape(text, rawOwn) }

// EscapeCalls changes the "<" of the tags of XML calls, their results and a transcript's turns.
func EscapeCalls(text string) string { return escape(text, rawCalls) }

func escape(text string, tags func() *regexp.Regexp) string {
	if !strings.Contains(text, "<") || !tags().MatchString(text) {
		return text
	}
	return tags().ReplaceAllString(text, "&lt;$1")
}

// Unescape undoes Escape and EscapeCalls.
func Unescape(text string) string { return escaped().ReplaceAllString(text, "<$1") }
