package search

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"transom/backend/textfile"
)

// position moves forward through a text, and counts as the editor does.
type position struct {
	text              string
	offset, lineStart int // in bytes
	line              int
	units, lineUnits  int // the same in UTF-16
}

func (p *position) moveTo(offset int) {
	for i, char := range p.text[p.offset:offset] {
		if p.units += utf16.RuneLen(char); char == '\n' {
			p.line, p.lineStart, p.lineUnits = p.line+1, p.offset+i+1, p.units
		}
	}
	p.offset = offset
}

// hit describes a match whose offsets count from base. It copies what it keeps, so that the file's text can be freed.
func (p *position) hit(base int, span []int) TextHit {
	start, end := base+span[0], base+span[1]
	p.moveTo(start)
	lead := max(p.lineStart, start-beforeLength)
	for lead < start && !utf8.RuneStart(p.text[lead]) {
		lead++
	}
	after, _, _ := strings.Cut(textfile.Cut(p.text[end:], afterLength), "\n")
	hit := TextHit{
		Line: p.line, Column: p.units - p.lineUnits + 1, From: p.units,
		Before: strings.Clone(p.text[lead:start]), Text: strings.Clone(p.text[start:end]), After: strings.Clone(after),
	}
	if lead > p.lineStart {
		hit.Before = "…" + hit.Before
	}
	for i := 2; i < len(span); i += 2 {
		group := ""
		if span[i] >= 0 {
			group = hit.Text[span[i]-span[0] : span[i+1]-span[0]]
		}
		hit.Groups = append(hit.Groups, group)
	}
	return hit
}
