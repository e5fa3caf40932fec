package patch

import (
	"strings"
	"unicode/utf8"

	"transom/backend/diff"
)

// straighten swaps one character for one, so that places can be carried over by counting characters.
func straighten(text string) string {
	return strings.Map(func(char rune) rune {
		switch char {
		case '‘', '’', '‚', '‛':
			return '\''
		case '“', '”', '„', '‟':
			return '"'
		case '\u00A0', '\u202F':
			return ' '
		}
		return char
	}, text)
}

// twin carries ascending offsets from one text over to another with as many characters.
type twin struct {
	from, to             string
	fromOffset, toOffset int
}

func (t *twin) at(offset int) int {
	for range utf8.RuneCountInString(t.from[t.fromOffset:offset]) {
		_, size := utf8.DecodeRuneInString(t.to[t.toOffset:])
		t.toOffset += size
	}
	t.fromOffset = offset
	return t.toOffset
}

func findIgnoringQuotes(text, search string) []place {
	straight := straighten(text)
	places := findExact(straight, straighten(search))
	starts, ends := twin{from: straight, to: text}, twin{from: straight, to: text}
	for i, p := range places {
		places[i].start, places[i].end = starts.at(p.start), ends.at(p.end)
	}
	return places
}

// adaptQuotes makes only the change that the request makes, so the file's own quotes stay around it.
func adaptQuotes(_, found string, r Request) string {
	if gainedCurls(found, r.Search) {
		return straighten(r.Replace)
	}
	var out strings.Builder
	offsets, next := twin{from: r.Search, to: found}, 0
	for _, edit := range diff.Edits(r.Search, r.Replace) {
		out.WriteString(found[next:offsets.at(edit.Start)])
		out.WriteString(edit.New)
		next = offsets.at(edit.End)
	}
	return out.String() + found[next:]
}

// gainedCurls reports whether curly quotes came in with the copying. In code they would not compile.
func gainedCurls(found, search string) bool {
	return straighten(found) == found && straighten(search) != search
}
