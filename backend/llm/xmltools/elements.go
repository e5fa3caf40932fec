package xmltools

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"transom/backend/textfile"
)

// maxSearches bounds how often the rest of a text is searched for a value's end, which keeps the time linear.
const maxSearches = 16

// element is a tag with its content.
type element struct {
	name, content string
	// indent is the white space before the opening tag, if that begins a line.
	indent string
}

// splitter cuts the content of an object or a list into elements. Values are not escaped,
// so a closing tag ends one only if what follows it fits: the end, or a field that has not been given yet.
type splitter struct {
	source
	parent    *schema
	forgiving bool
	seen      map[*schema]bool
	searches  int
}

func split(text string, parent *schema, forgiving bool) (elements []element, err error) {
	s := splitter{source: source{text: text}, parent: parent, forgiving: forgiving, seen: map[*schema]bool{}}
	for at := s.skip(0, blank); s.has(at); at = s.skip(at, blank) {
		opening := s.mark(at)
		if opening.name == "" || opening.closing {
			return nil, fmt.Errorf("%q stands where a parameter's tag should", textfile.Cut(text[at:], 40))
		}
		s.seen[parent.field(nameOf(opening))] = true
		closing := mark{start: opening.end, end: opening.end}
		if !opening.empty {
			if closing, err = s.closingOf(opening); err != nil {
				return nil, err
			}
		}
		e := element{name: nameOf(opening), content: text[opening.end:closing.start]}
		if indent, ownLine := s.indent(at); ownLine {
			e.indent = indent
		}
		elements, at = append(elements, e), closing.end
	}
	return elements, nil
}

func nameOf(opening mark) string {
	if opening.name == "parameter" || opening.name == "param" {
		return cmp.Or(opening.label, opening.written)
	}
	return opening.written
}

// closingOf prefers a closing tag that balances those of its name inside the value.
func (s *splitter) closingOf(opening mark) (mark, error) {
	var fitting, beforeAnyTag, nextField mark
	anyTagFits := !isCode(nameOf(opening)) || len(s.parent.fields) == 0
	closed, depth := false, 0
	for m := s.nextMark(s.pastCDATA(opening)); m.name != ""; m = s.nextMark(m.end) {
		if m.opens(opening.name) && !m.empty {
			depth++
		}
		if nextField.name == "" && s.isNewField(m) {
			nextField = m
		}
		if !m.closes(opening.name) {
			continue
		}
		closed, depth = true, depth-1
		after := s.skip(m.end, blank)
		next := s.mark(after)
		beforeTag := next.name != "" && !next.closing
		fits := !s.has(after) || s.isNewField(next) || beforeTag && anyTagFits
		switch {
		case fits && depth < 0:
			return m, nil
		case fits && fitting.name == "":
			fitting = m
		case beforeTag && beforeAnyTag.name == "":
			beforeAnyTag = m
		}
	}
	if s.searches++; s.searches > maxSearches {
		return mark{}, errors.New("too many of its tags are not closed")
	}
	if found := cmp.Or(fitting, beforeAnyTag); found.name != "" {
		return found, nil
	}
	return s.impliedClosing(opening, nextField, closed)
}

// impliedClosing ends a value that has no closing tag at the next field, or with the text. For code, the first would be a guess.
func (s *splitter) impliedClosing(opening, nextField mark, closed bool) (mark, error) {
	switch code := isCode(nameOf(opening)); {
	case closed:
		return mark{}, fmt.Errorf("text follows </%s> that is in no parameter", opening.written)
	case nextField.name != "" && !code:
		return mark{start: nextField.start, end: nextField.start}, nil
	case nextField.name == "" && (s.forgiving || !code):
		return mark{start: len(s.text), end: len(s.text)}, nil
	}
	return mark{}, fmt.Errorf("<%s> is not closed", opening.written)
}

func (s *splitter) isNewField(m mark) bool {
	field := s.parent.field(nameOf(m))
	return !m.closing && field != unknown && !s.seen[field]
}

// pastCDATA leaves a section that is not all of the value to be read as text.
func (s *splitter) pastCDATA(opening mark) int {
	at := s.skip(opening.end, blank)
	if !s.startsWith(at, cdataOpening) || s.searches > maxSearches {
		return opening.end
	}
	for {
		size := strings.Index(s.text[at:], cdataClosing)
		if size < 0 {
			s.searches++
			return opening.end
		}
		if at += size + len(cdataClosing); s.markAfter(at).closes(opening.name) {
			return at
		}
		if !s.startsWith(at, cdataOpening) {
			return opening.end
		}
	}
}
