package shell

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// The three shapes of ECMA-48: a control sequence, a control string up to its
// terminator, and a short escape. The usual library for this builds width tables
// at start-up, for longer than the command line may take in all.
var escapeCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]?|[\]PX^_][^\a\x1b\n]*(?:\a|\x1b\\)?|[ -/]*[0-~]?)`)
})

// StripEscapes removes a terminal's escape codes.
func StripEscapes(text string) string { return escapeCode().ReplaceAllString(text, "") }

// Plain returns what a terminal would be left showing, without its colours.
func Plain(output string) string { return plainText(collapseProgress(output)) }

// collapseProgress keeps, of a line redrawn with carriage returns, the last state that shows anything.
func collapseProgress(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return mapLines(text, func(line string) string {
		states := strings.Split(line, "\r")
		last := len(states) - 1
		for last > 0 && strings.TrimSpace(StripEscapes(states[last])) == "" {
			last--
		}
		return strings.Join(states[last:], "")
	})
}

// plainText removes escape codes and control characters. It goes by line, so
// that a sequence which never ends cannot swallow the rest.
func plainText(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && isControl(r) }) {
		return text
	}
	return mapLines(text, func(line string) string {
		if !strings.ContainsFunc(line, isControl) {
			return line
		}
		var shown []rune
		for _, r := range StripEscapes(line) {
			switch {
			case r == '\b':
				shown = shown[:max(len(shown)-1, 0)]
			case r == 0:
				shown = append(shown, '␀') // it separates the names of "find -print0"
			case !isControl(r):
				shown = append(shown, r)
			}
		}
		return string(shown)
	})
}

func isControl(r rune) bool { return r != '\t' && unicode.IsControl(r) }

func mapLines(text string, change func(string) string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = change(line)
	}
	return strings.Join(lines, "\n")
}
