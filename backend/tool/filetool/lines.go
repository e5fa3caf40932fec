package filetool

import (
	"fmt"
	"iter"
	"strings"

	"transom/backend/textfile"
)

const maxLineLength = 2000

// page is a run of numbered lines, as the model sees a file.
type page struct {
	text        string
	first, last int // last is 0 if there is no line
	// reached is the last line that was looked at, which lies beyond last if more follow.
	reached int
}

// paginate numbers up to limit lines from first on, within maxOutput. A line that is asked for alone may fill it.
func paginate(lines iter.Seq[string], first, limit int) page {
	width := maxLineLength
	if limit == 1 {
		width = maxOutput
	}
	p := page{first: first}
	var out strings.Builder
	for line := range lines {
		if p.reached++; p.reached < first {
			continue
		}
		if len(line) > width {
			line = textfile.Cut(line, width) + "… [line cut]"
		}
		if p.reached-first >= limit || p.last > 0 && out.Len()+len(line) > maxOutput {
			break
		}
		fmt.Fprintf(&out, "%d\t%s\n", p.reached, line)
		p.last = p.reached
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
