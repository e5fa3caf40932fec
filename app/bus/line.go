// Package bus reaches the desktop's session bus, which has the tray and the notifications on Linux.
package bus

import (
	"strings"
	"unicode"

	"transom/backend/textfile"
)

// Line makes any text one line of at most so many bytes. The bus refuses NUL and whatever is not UTF-8.
func Line(text string, limit int) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return textfile.Cut(strings.Join(words, " "), limit)
}
