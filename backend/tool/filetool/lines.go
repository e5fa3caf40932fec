package filetool

import (
	"fmt"
	"iter"
	"strings"

	"transom/backend/textfile"
)

const (
	maxLineLength = 2000
	// maxExcerptLength is for the lines that come unasked, with a patch's result.
	maxExcerptLength = 400
)

// page is a run of numbered lines, as the model sees a file.
type page struct {
	text        string
	first, last int // last is 0 if there is no line
	// reached is the last line that was looked at, which lies beyond last if more follow.
	reached int
	cut     bool // some line was too long
}

// paginate numbers up to limit lines from first on, within maxOutput, and cuts each at width.
func paginate(lines iter.Seq[string], first, limit, width int) page {
	p := page{first: first}
	var out strings.Builder
	for line := range lines {
		if p.reached++; p.reached < first {
			continue
		}
		long := len(line) > width
		if long {
			line = textfile.Cut(line, width) + "… [line cut]"
		}
		if p.reached-first >= limit || p.last > 0 && out.Len()+len(line) > maxOutput {
			break
		}
		fmt.Fprintf(&out, "%d\t%s\n", p.reached, line)
		p.last, p.cut = p.reached, p.cut || long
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
