package secret

import (
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// unescaped is a text with JSON's escapes undone and colour codes left out, and the way back to the original.
// No JSON parser does this: the escapes may be anywhere in prose or code, and their places matter.
type unescaped struct {
	text   string
	shifts []shift
}

// shift says that from the byte at on, the original is further along by so many bytes.
type shift struct {
	at, by int
	// removed marks an escape that left nothing behind.
	removed bool
}

func unescape(text string) (plain unescaped) {
	if strings.IndexByte(text, '\\') < 0 && strings.IndexByte(text, '\x1b') < 0 {
		return plain
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		meaning, size := "", 0
		switch text[i] {
		case '\\':
			meaning, size = jsonEscape(text[i:])
		case '\x1b':
			size = colorCode(text[i:])
		}
		if size == 0 {
			out = append(out, text[i])
			i++
			continue
		}
		out = append(out, meaning...)
		i += size
		plain.shifts = append(plain.shifts, shift{at: len(out), by: i - len(out), removed: meaning == ""})
	}
	plain.text = string(out)
	return plain
}

// origin leaves out the colour codes around a span.
func (u unescaped) origin(s span) span {
	first := sort.Search(len(u.shifts), func(i int) bool { return u.shifts[i].at > s.start })
	last := sort.Search(len(u.shifts), func(i int) bool { return u.shifts[i].at > s.end || u.shifts[i].at == s.end && u.shifts[i].removed })
	if first > 0 {
		s.start += u.shifts[first-1].by
	}
	if last > 0 {
		s.end += u.shifts[last-1].by
	}
	return s
}

// jsonEscape reads the escape that text begins with. Its size is 0 if there is none.
func jsonEscape(text string) (meaning string, size int) {
	const letters, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	if len(text) > 1 {
		if i := strings.IndexByte(letters, text[1]); i >= 0 {
			return meanings[i : i+1], 2
		}
	}
	unit, ok := codeUnit(text)
	if !ok {
		return "", 0
	}
	if low, ok := codeUnit(text[6:]); ok && utf16.DecodeRune(unit, low) != utf8.RuneError {
		return string(utf16.DecodeRune(unit, low)), 12
	}
	return string(unit), 6
}

func codeUnit(text string) (unit rune, ok bool) {
	if len(text) < 6 || !strings.HasPrefix(text, `\u`) {
		return 0, false
	}
	number, err := strconv.ParseUint(text[2:6], 16, 16)
	return rune(number), err == nil
}

// colorCode is the size of the code that text begins with, of the two kinds that grep puts around a match, or 0.
func colorCode(text string) int {
	parameters, ok := strings.CutPrefix(text, "\x1b[")
	if rest := strings.TrimLeft(parameters, "0123456789;:"); ok && rest != "" && (rest[0] == 'm' || rest[0] == 'K') {
		return len(text) - len(rest) + 1
	}
	return 0
}
