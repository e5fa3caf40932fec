package transfer

import (
	"strings"
	"unicode"

	"transom/backend/secret"
	"transom/backend/shell"
)

// plain removes terminal codes, controls, and the marks that make text read in another order than it is stored.
// That may join the parts of a key, so keys are sought again.
func plain(text string) string {
	text = strings.ReplaceAll(shell.StripEscapes(text), "\r\n", "\n")
	return secret.Scrub(strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case r != '\n' && r != '\t' && unicode.IsControl(r), '\u202a' <= r && r <= '\u202e', '\u2066' <= r && r <= '\u2069':
			return -1
		}
		return r
	}, text))
}

func oneLine(text string) string { return strings.Join(strings.Fields(plain(text)), " ") }
