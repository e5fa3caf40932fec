package filetool

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"transom/backend/textfile"
)

const (
	maxLineLength = 2000
	// maxExcerptLength is for the lines that come unasked, with a patch's result.
	maxExcerptLength = 400
	// lineRoom is what a line's number and the mark of a cut may take.
	lineRoom = 32
)

// frame says which part of a file to show.
type frame struct {
	first, limit int
	// Of each line, skip bytes are passed over and up to width are shown.
	skip, width int
	budget      int // the most bytes of the page
}

// page is a run of numbered lines, as the model sees a file.
type page struct {
	text        string
	first, last int // last is 0 if there is no line
	// reached is the last line that was looked at, which lies beyond last if more follow.
	reached int
	cut     bool // some line was too long
	parts   []part
}

// part is the bytes of a line that a page shows.
type part struct{ from, to int }

// paginate numbers the lines in a frame.
func paginate(lines iter.Seq[string], f frame) page {
	p := page{first: f.first}
	width := max(min(f.width, f.budget-lineRoom), utf8.UTFMax)
	var out strings.Builder
	for line := range lines {
		if p.reached++; p.reached < f.first {
			continue
		}
		from := len(textfile.Cut(line, f.skip))
		shown := textfile.Cut(line[from:], width)
		long := from+len(shown) < len(line)
		numbered := fmt.Sprintf("%d\t%s", p.reached, shown)
		if long {
			numbered += "… [line cut]"
		}
		if p.reached-f.first >= f.limit || p.last > 0 && out.Len()+len(numbered) > f.budget {
			break
		}
		out.WriteString(numbered + "\n")
		p.last, p.cut, p.parts = p.reached, p.cut || long, append(p.parts, part{from, from + len(shown)})
	}
	p.text = strings.TrimSuffix(out.String(), "\n")
	return p
}

func (p page) span() string {
	if p.first == p.last {
		return fmt.Sprintf("line %d", p.first)
	}
	return fmt.Sprintf("lines %d–%d", p.first, p.last)
}

func countLines(text string) int {
	if text == "" {
		return 0
	}
	return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
}

// fitting is how many of the first lines fit in budget, each with its line end.
func fitting(lines []string, budget int) int {
	for i, line := range lines {
		if budget -= len(line) + 1; budget < 0 {
			return i
		}
	}
	return len(lines)
}
