package xmltools

import "strings"

const (
	blank = " \t\r\n"
	// maxTagBytes bounds the work at each "<", and the text that waits to be shown.
	maxTagBytes = 200
)

// source is text that may still be arriving. To look past its end is to wait for more,
// so nothing that reads it can tell how it was cut into chunks.
type source struct {
	text string
	// wait returns false once no more will come. It is nil for a whole text.
	wait func() bool
}

func (s *source) has(at int) bool {
	for at >= len(s.text) {
		if s.wait == nil || !s.wait() {
			return false
		}
	}
	return true
}

// at returns 0 past the end.
func (s *source) at(i int) byte {
	if !s.has(i) {
		return 0
	}
	return s.text[i]
}

func (s *source) skip(from int, set string) int {
	for s.has(from) && strings.IndexByte(set, s.text[from]) >= 0 {
		from++
	}
	return from
}

// seek returns the place of the next byte of set, or the end.
func (s *source) seek(from int, set string) int {
	for s.has(from) {
		if found := strings.IndexAny(s.text[from:], set); found >= 0 {
			return from + found
		}
		from = len(s.text)
	}
	return from
}

func (s *source) startsWith(at int, prefix string) bool {
	for i := range len(prefix) {
		if s.at(at+i) != prefix[i] {
			return false
		}
	}
	return true
}

// indent returns the white space before a place, and whether that is all that its line has so far.
func (s *source) indent(at int) (string, bool) {
	before := strings.TrimRight(s.text[:at], " \t")
	return s.text[len(before):at], before == "" || before[len(before)-1] == '\n'
}

// mark is a tag. Its name is in lower case, and its label is the x of <a name="x"> or <a=x>.
type mark struct {
	name, written, label string
	closing, empty       bool
	start, end           int
}

func (m mark) opens(name string) bool  { return m.name == name && !m.closing }
func (m mark) closes(name string) bool { return m.name == name && m.closing }

// mark returns the tag that begins at a place, or one with no name.
func (s *source) mark(start int) mark {
	if s.at(start) != '<' {
		return mark{}
	}
	m := mark{start: start, closing: s.at(start+1) == '/'}
	from := start + 1
	if m.closing {
		from++
	}
	from = s.skip(from, " ")
	end := from
	for end-start < maxTagBytes && isNameByte(s.at(end)) {
		end++
	}
	m.written = s.text[from:end]
	for from = end; m.written != "" && s.at(end) != '>'; end++ {
		if c := s.at(end); c == 0 || c == '<' || c == '\n' || end-start >= maxTagBytes {
			return mark{}
		}
	}
	rest, empty := strings.CutSuffix(s.text[from:end], "/")
	if m.written == "" || m.closing && !isBlank(rest) {
		return mark{}
	}
	m.name, m.label, m.empty, m.end = strings.ToLower(m.written), labelIn(rest), empty, end+1
	return m
}

// markAfter skips white space first.
func (s *source) markAfter(at int) mark { return s.mark(s.skip(at, blank)) }

// nextMark returns a tag with no name only at the end.
func (s *source) nextMark(from int) mark {
	for from = s.seek(from, "<"); s.has(from); from = s.seek(from+1, "<") {
		if m := s.mark(from); m.name != "" {
			return m
		}
	}
	return mark{}
}

func labelIn(attributes string) string {
	key, value, _ := strings.Cut(attributes, "=")
	if key = strings.TrimSpace(key); key != "" && !strings.EqualFold(key, "name") {
		return ""
	}
	value = strings.TrimLeft(value, ` "'`)
	if end := strings.IndexAny(value, ` "'`); end >= 0 {
		return value[:end]
	}
	return value
}

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-' || c == '.' || c == ':'
}

func isBlank(text string) bool { return strings.TrimLeft(text, blank) == "" }
